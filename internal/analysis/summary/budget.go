package summary

// The bounds on one query, such as what a value resolves to or what a call leads to.
const (
	MaxNesting = 32
	MaxSteps   = 3000
)

// Budget limits the work of one query. Terms share subterms and resolve to one another in cycles,
// so an unbounded query could take exponential time.
type Budget struct {
	depth, stepCount int
}

// Enter begins a step, which Leave must end. If it returns false, the result of the step is term.Truncated.
func (b *Budget) Enter() bool {
	if b.depth == 0 {
		b.stepCount = 0
	}
	if b.depth >= MaxNesting || b.stepCount >= MaxSteps {
		return false
	}
	b.depth++
	b.stepCount++
	return true
}

// Leave ends a step.
func (b *Budget) Leave() { b.depth-- }

// Suspend starts a new query and returns the state that Resume restores.
// A memoized result needs a budget of its own, so that it does not depend on the query that asked first.
func (b *Budget) Suspend() Budget {
	suspended := *b
	*b = Budget{}
	return suspended
}

// Resume continues the query that Suspend interrupted.
func (b *Budget) Resume(suspended Budget) { *b = suspended }

// Refund resets the step count if the current query is at its top level.
func (b *Budget) Refund() {
	if b.depth <= 2 {
		b.stepCount = 0
	}
}
