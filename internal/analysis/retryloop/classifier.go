// Package retryloop classifies hand-written loops as retries, polls, scheduled jobs or plain loops.
//
// A loop is a retry if simulation shows that it leaves after one of its calls succeeds, and reaches the same call
// again after it fails. A loop that waits in every iteration is a poll if a response can end it, and else a scheduled
// job. Induction variables, sleeps and clock tests then give the loop's attempts, delay and time limit, which
// are stated as a term.LoopKey term, in the same roles as the options of a retry library.
//
// A loop is a natural loop, a recursion, or the body of a range-over-func statement. An induction variable is a
// φ-node or a parameter with a step of one. At most maxCandidates calls of a loop are simulated; past that, the
// function is recorded with source.Package.NoteLimit.
package retryloop

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// Loop is a natural loop, a recursion or the body of a range-over-func statement, with its classification.
type Loop struct {
	*ssautil.Loop
	Site *ref.Site
	// Calls are the calls in the loop, without those in its inner loops.
	Calls []*callee.CallSite
	// Attempts are the Calls that the loop repeats after they fail. It is empty unless the loop is a retry.
	Attempts []*callee.CallSite
	// EffectSet is the union of the effects of Calls.
	EffectSet catalog.EffectSet
	// Frames are what the loop puts around the calls that it covers. It is empty for a plain loop.
	Frames summary.Frames

	fn   *source.FuncInfo
	form form
	// nextArguments holds, for each continuation of a recursion, the arguments that fn receives.
	nextArguments [][]ssa.Value
	// iterator is set for a range over a local function.
	iterator *iterator
	// features is what the instructions of fn refer to.
	features catalog.EffectSet
	source   *source.Package
}

func (l *Loop) addCall(call *callee.CallSite) {
	l.Calls = append(l.Calls, call)
	l.EffectSet |= call.EffectSet
}

// IsRetry reports whether l repeats a call after it fails.
func (l *Loop) IsRetry() bool { return len(l.Attempts) > 0 }

// Covers reports whether the Frames of l apply to call. A retry covers only its attempts and the calls that dominate one.
func (l *Loop) Covers(call *callee.CallSite) bool {
	if !l.Contains(call.Instr.Block()) || slices.Contains(l.Continuations, ssa.Instruction(call.Instr)) {
		return false
	}
	return !l.IsRetry() || slices.ContainsFunc(l.Attempts, func(attempt *callee.CallSite) bool {
		return call.Instr == attempt.Instr || l.source.Graph.Dominates(call.Instr, attempt.Instr)
	})
}

// Classifier classifies the loops of one package. Its queries know only the functions that were passed to Classify.
type Classifier struct {
	source    *source.Package
	callees   *callee.Classifier
	values    *valueflow.Evaluator
	simulator *simulate.Simulator

	program Program

	loops map[*ssautil.Loop]*Loop
	// functionCycles holds the loop that consists of the runs of a function. It is in loops only if it has frames.
	functionCycles map[*source.FuncInfo]*ssautil.Loop
}

// Program is what a Classifier needs from the stage that runs it.
type Program interface {
	simulate.Summarizer
	// SendsPost reports whether one of effects is known to be an HTTP POST or PATCH.
	SendsPost(effects summary.CallEffects) bool
}

// NewClassifier returns a Classifier for pkg.
func NewClassifier(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator, simulator *simulate.Simulator, program Program) *Classifier {
	return &Classifier{
		source: pkg, callees: callees, values: values, simulator: simulator, program: program,
		loops: map[*ssautil.Loop]*Loop{}, functionCycles: map[*source.FuncInfo]*ssautil.Loop{},
	}
}

// Classify classifies every loop of fn, given the calls of fn and the features that it refers to, and lists inner loops first.
// It replaces any earlier result for fn. The Site of each loop stays the same.
func (c *Classifier) Classify(fn *source.FuncInfo, calls []*callee.CallSite, features catalog.EffectSet) []*Loop {
	graph := c.source.Graph
	delete(c.loops, c.functionCycles[fn])
	for _, natural := range graph.ListLoops(fn.SSA) {
		c.loops[natural] = &Loop{Loop: natural, fn: fn, features: features, source: c.source}
	}
	for _, call := range calls {
		if loop := c.FindLoop(call.Instr); loop != nil {
			loop.addCall(call)
		}
	}
	for _, loop := range c.ListLoops(fn) {
		c.classifyLoop(loop)
	}
	if loop := c.findFunctionLoop(fn, calls); loop != nil {
		loop.features = features
		if c.classifyLoop(loop); len(loop.Frames) > 0 {
			c.loops[loop.Loop] = loop
		}
	}
	return c.ListLoops(fn)
}

// ListLoops lists the classified loops of fn, inner loops first.
func (c *Classifier) ListLoops(fn *source.FuncInfo) []*Loop {
	var loops []*Loop
	for _, natural := range c.source.Graph.ListLoops(fn.SSA) {
		if loop := c.loops[natural]; loop != nil {
			loops = append(loops, loop)
		}
	}
	if loop := c.loops[c.functionCycles[fn]]; loop != nil {
		loops = append(loops, loop)
	}
	return loops
}

// FindLoop returns the innermost loop around instr in its own function, or nil.
func (c *Classifier) FindLoop(instr ssa.Instruction) *Loop {
	if natural := c.source.Graph.FindInnermostLoop(instr.Block()); natural != nil {
		return c.loops[natural]
	}
	if loop := c.loops[c.functionCycles[c.source.GetFunc(instr.Parent())]]; loop != nil && loop.Contains(instr.Block()) {
		return loop
	}
	return nil
}

// FindLoopAt returns the loop that site refers to, or nil if site is nil or an instruction.
func (c *Classifier) FindLoopAt(site *ref.Site) *Loop {
	if !site.IsLoop() {
		return nil
	}
	return c.FindLoop(c.source.GetFuncByRef(site.Func).SSA.Blocks[site.Block].Instrs[0])
}

// IsInEventLoop reports whether instr is in a loop of its function that is not known to be a retry.
func (c *Classifier) IsInEventLoop(instr ssa.Instruction) bool {
	return slices.ContainsFunc(c.source.Graph.ListLoops(instr.Parent()), func(natural *ssautil.Loop) bool {
		isRetry := c.loops[natural] != nil && c.loops[natural].IsRetry()
		return natural.Contains(instr.Block()) && !isRetry
	})
}

// UsesAttemptCounter reports whether call formats a string from the induction variable of the retry around it.
func (c *Classifier) UsesAttemptCounter(call *ssa.Call) bool {
	loop := c.FindLoop(call)
	if loop == nil || !loop.IsRetry() || !typesutil.IsBasic(call.Type(), types.IsString) {
		return false
	}
	return c.values.AnyInBackwardSlice(call, loop.isInductionVar)
}
