package execute

import (
	"cmp"
	"math"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// The bounds on one function.
const (
	// maxRecursion bounds the activations with the same receiver that are running at once.
	maxRecursion = 2
	maxEffects   = 5000
)

const noCut = math.MaxInt

// outcome is what one call returns and leads to.
type outcome struct {
	summary.CallEffects
	results []*term.Term
}

// add joins the outcome of another target of the same call into o.
func (o *outcome) add(other outcome) {
	o.Add(other.CallEffects)
	for i, result := range other.results {
		if i < len(o.results) {
			o.results[i] = term.Join(o.results[i], result)
		} else {
			o.results = append(o.results, result)
		}
	}
}

// call executes the OpFunc function for a call at site. Args begins with the bound receiver.
func (m *Machine) call(function *term.Term, args []*term.Term, site *ref.Site) outcome {
	body := m.FindBody(function)
	if body == nil || m.IsExhausted {
		return outcome{CallEffects: summary.CallEffects{EffectSet: catalog.Unknown}}
	}
	m.noteExecuted(body.Func)
	if len(body.Steps)+len(body.Results) == 0 {
		return outcome{CallEffects: summary.CallEffects{EffectSet: getOwnEffects(body), BlockingCalls: body.BlockingCalls}}
	}
	table := m.memos[body]
	if table == nil {
		table = &memo{byHash: map[uint64][]*execution{}, byShape: map[shapeKey][]*execution{}, running: map[uint64][]*activation{}}
		m.memos[body] = table
	}
	captured, receiverHash := m.findCaptured(function), hashReceiver(function, args, body, table.outermost)
	if running := table.running[receiverHash]; len(running) >= maxRecursion || slices.ContainsFunc(running, func(a *activation) bool { return areSameValues(a.args, args) }) {
		// The running activation has the effects of this one.
		m.cutDepth = min(m.cutDepth, running[0].depth)
		return outcome{}
	}
	entry := m.findExecution(table, function, args, site)
	if entry.isReusable(m, site) {
		return entry.outcome
	}
	table.count++

	a := &activation{owner: body.Func.ID, args: args, parent: captured, objectCount: len(m.objects), captureCount: len(m.activations)}
	if table.outermost == nil {
		table.outermost = a
		defer func() { table.outermost = nil }()
	}
	if m.current != nil {
		a.depth = m.current.depth + 1
	}
	missCount, outerCutDepth := m.missCount, m.cutDepth
	m.cutDepth, table.running[receiverHash] = noCut, append(table.running[receiverHash], a)
	result := m.runBody(body, a)
	table.running[receiverHash] = table.running[receiverHash][:len(table.running[receiverHash])-1]

	entry.outcome, entry.caller, entry.site, entry.version = result, m.current, site, m.version
	entry.count++
	entry.hasMissed, entry.isPartial = m.missCount != missCount, m.cutDepth < a.depth
	entry.isConstructor = slices.ContainsFunc(result.results, func(value *term.Term) bool {
		return value.Contains(func(part *term.Term) bool { return part.Op == term.OpRef && part.Index >= a.objectCount })
	})
	if !entry.isPartial {
		m.cutDepth = noCut
	}
	m.cutDepth = min(m.cutDepth, outerCutDepth)
	return result
}

func (m *Machine) noteExecuted(fn *ref.Func) {
	if commands := m.Executed[fn]; !slices.Contains(commands, m.root.Command) {
		m.Executed[fn] = append(commands, m.root.Command)
	}
}

// getOwnEffects marks a function that never returns like one that serves requests: either keeps the program running.
func getOwnEffects(body *wiring.Body) catalog.EffectSet {
	if body.RunsForever {
		return body.OwnEffects | catalog.ServesRequests
	}
	return body.OwnEffects
}

// hashReceiver tells the instances of a decorator apart, so that a chain of them is no recursion.
// An instance that the outermost running call of body created is no link of such a chain, since there may be no end to them.
func hashReceiver(function *term.Term, args []*term.Term, body *wiring.Body, outermost *activation) uint64 {
	receiver := function
	if len(function.Captured) == 0 && body.Func.HasReceiver && len(args) > 0 {
		receiver = args[0]
	}
	switch {
	case receiver.Op == term.OpRef && (outermost == nil || receiver.Index < outermost.objectCount):
		return uint64(receiver.Index)
	case len(receiver.Captured) > 0 && (outermost == nil || getCaptureIndex(receiver) < outermost.captureCount):
		return receiver.Hash
	}
	return 0
}

func (m *Machine) runBody(body *wiring.Body, a *activation) outcome {
	caller := m.current
	m.current, a.isRunning = a, true
	if body.Func.HasReceiver {
		a.receiverCount = 1
	}
	defer func() { m.current, a.isRunning = caller, false }()
	defer m.Terms.Budget.Resume(m.Terms.Budget.Suspend())

	result := outcome{CallEffects: summary.CallEffects{EffectSet: getOwnEffects(body), BlockingCalls: body.BlockingCalls}}
	for _, step := range body.Steps {
		if m.stepCount++; m.stepCount > maxSteps {
			m.IsExhausted = true
			break
		}
		if !step.Guards.RuleOut(a.args) {
			result.Add(m.runStep(body, a, step))
		}
	}
	effects, isTruncated := m.Invoker.Deduplicate(result.Effects)
	if isTruncated || len(effects) > maxEffects {
		m.Limits[body.Steps[0].Site] = "its function leads to too many distinct outbound calls"
	}
	result.Effects = effects[:min(len(effects), maxEffects)]
	if body.HandlesIdempotency {
		for _, effect := range result.Effects {
			effect.Flags |= summary.HandlesIdempotency
		}
	}
	result.results = term.Map(body.Results, func(template *term.Term) *term.Term { return cmp.Or(m.evaluate(a, template), term.Unknown) })
	return result
}
