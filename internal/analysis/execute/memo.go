package execute

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// The bounds on the executions of one function.
const (
	// maxExactExecutions is the number of executions after which calls are matched by their site and the shapes of their arguments.
	maxExactExecutions = 16
	// maxShapes bounds the executions for one call site and shape of receiver.
	maxShapes = 24
	// maxEqualShapes bounds the members of one shape in a large union or list.
	maxEqualShapes = 2
	// maxRepeats bounds the executions with equal arguments that only the heap or a recursive call made necessary.
	maxRepeats = 3
)

// memo holds the executions of one function.
type memo struct {
	byHash  map[uint64][]*execution
	byShape map[shapeKey][]*execution
	// count is the number of executions.
	count int
	// running is keyed by the result of hashReceiver, and outermost is the first of those activations, or nil.
	running   map[uint64][]*activation
	outermost *activation
}

// shapeKey is a call site with the shape of the receiver or closure that it calls.
type shapeKey struct {
	site     *ref.Site
	receiver uint64
}

// execution is the latest call of a function with one argument list, or with one shape of it.
type execution struct {
	outcome
	args     []*term.Term
	captured *activation
	// shape stands for both if isMatchedByShape.
	shape            uint64
	isMatchedByShape bool
	count            int
	// caller and site made the call, and version was that of the heap after it.
	caller  *activation
	site    *ref.Site
	version int
	// isConstructor says that it returned a new component, hasMissed that it read something that was not yet
	// stored, and isPartial that a recursive call in it was cut.
	isConstructor, hasMissed, isPartial bool
}

func (e *execution) isReusable(m *Machine, site *ref.Site) bool {
	switch isSameCall := e.caller == m.current && e.site == site; {
	case e.count == 0:
		return false
	case isSameCall:
		return true
	case e.isConstructor && !m.root.IsConcurrent() && !e.isMatchedByShape:
		// Each call at start-up creates an instance, until calls are matched by shape.
		return false
	case e.isConstructor, e.isPartial, e.hasMissed && e.version != m.version && !m.root.IsConcurrent():
		return e.count >= maxRepeats
	}
	return true
}

// findExecution returns the entry of table for a call of function at site. The entry of a new kind of call has no count.
func (m *Machine) findExecution(table *memo, function *term.Term, args []*term.Term, site *ref.Site) *execution {
	captured, hash := m.findCaptured(function), function.Hash
	for _, arg := range args {
		hash = hash*31 + arg.Hash
	}
	index := slices.IndexFunc(table.byHash[hash], func(entry *execution) bool { return entry.captured == captured && areSameValues(entry.args, args) })
	switch isExact := table.count < maxExactExecutions; {
	case index >= 0 && (isExact || !table.byHash[hash][index].isConstructor):
		return table.byHash[hash][index]
	case isExact:
		entry := &execution{args: args, captured: captured}
		table.byHash[hash] = append(table.byHash[hash], entry)
		return entry
	}
	return m.findExecutionByShape(table, function, args, site)
}

func (m *Machine) findExecutionByShape(table *memo, function *term.Term, args []*term.Term, site *ref.Site) *execution {
	key, shape := shapeKey{site, m.hashShape(function)}, uint64(0)
	if len(args) > 0 && m.FindBody(function).Func.HasReceiver {
		key.receiver = m.hashShape(args[0])
	}
	for _, arg := range args {
		shape = shape*31 + m.hashShape(arg)
	}
	entries := table.byShape[key]
	if index := slices.IndexFunc(entries, func(entry *execution) bool { return entry.shape == shape }); index >= 0 {
		return entries[index]
	}
	if len(entries) < maxShapes {
		table.byShape[key] = append(entries, &execution{shape: shape, isMatchedByShape: true})
		return table.byShape[key][len(entries)]
	}
	worst := slices.MaxFunc(entries, func(a, b *execution) int { return len(a.Effects) - len(b.Effects) })
	if worst.EffectSet.Has(catalog.Outbound) && site != nil {
		m.Limits[site] = "it is reached with too many distinct arguments"
	}
	return worst
}

func areSameValues(a, b []*term.Term) bool {
	return slices.EqualFunc(a, b, func(x, y *term.Term) bool {
		// A component is identified by its number, and a function by its code and captures.
		hasSameOrigin := x.Definition == y.Definition || x.Op == term.OpRef || x.Op == term.OpFunc
		return hasSameOrigin && term.Equal(x, y)
	})
}

// hashShape hashes what can decide a call target or a property of an outbound call. It identifies a component or
// a closure by where it was created, so that the number of shapes does not grow as the program runs.
// The hash is the same in every process, so that the result of linking is too.
func (m *Machine) hashShape(value *term.Term) uint64 {
	if hash, ok := m.shapes[value]; ok {
		return hash
	}
	hash := uint64(value.Op)
	switch spec := value.Spec(); {
	case value.Op == term.OpRef, value.Op == term.OpFunc:
		hash += m.getNumber(value.Site)*31 + m.getNumber(value.Body)<<32
	case value.Op == term.OpText && !slices.Contains(catalog.HTTPMethods, value.Text) && !strings.Contains(value.Text, "://"):
	case value.Op == term.OpText, value.Op == term.OpNumber:
		hash = value.Hash
	case spec != nil:
		hash += m.getNumber(spec) << 8
	}
	if value.Type != nil {
		hash = hash*31 + m.getNumber(value.Type.ID)
	}
	for _, arg := range value.Args {
		hash = hash*1099511628211 + m.hashShape(arg)
	}
	for _, field := range value.Fields {
		hash = hash*1099511628211 + m.hashShape(field.Value)
	}
	m.shapes[value] = hash
	return hash
}

// widen keeps maxEqualShapes of the alternatives or elements of value that have one shape. Recursive data structures
// would otherwise gain alternatives with every execution of their constructors.
func (m *Machine) widen(value *term.Term) *term.Term {
	hasMembers := value.Op == term.OpUnion || value.Op == term.OpList
	if !hasMembers || len(value.Args) <= term.MaxAlternatives {
		return value
	}
	m.stepCount += len(value.Args)
	counts := map[uint64]int{}
	kept := slices.DeleteFunc(slices.Clone(value.Args), func(member *term.Term) bool {
		counts[m.hashShape(member)]++
		return counts[m.hashShape(member)] > maxEqualShapes
	})
	if len(kept) == len(value.Args) {
		return value
	}
	return value.Rebuild(kept)
}

// getNumber numbers comparable values in the order of their first use.
func (m *Machine) getNumber(value any) uint64 {
	if m.numbers[value] == 0 {
		m.numbers[value] = uint64(len(m.numbers) + 1)
	}
	return m.numbers[value]
}
