package summary

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// maxFrames bounds the frames around one effect. Past it, repeated kinds of frame are merged.
const maxFrames = 16

// ExecContext is a set of circumstances, other than policies, in which code runs.
type ExecContext uint16

// The execution contexts.
const (
	// UnknownExecutor is unanalyzed code that runs the operation, and may be any policy.
	UnknownExecutor ExecContext = 1 << iota
	// DeclaredProtected says that the policies are wired in elsewhere, or were left out on purpose.
	DeclaredProtected
	// Detached code runs concurrently with its caller, outside the caller's policies.
	Detached
	Scheduled
	Task
	Probe
	Poll
	Cached
	Once
	Command
	// FiltersErrors says that a wrapper inspects the operation's error, and may mark or drop it.
	FiltersErrors
	// Worker is a loop that takes one job at a time from a long-lived channel.
	Worker
	// EventLoop is a loop with no fixed set of iterations. Only the linker uses it.
	EventLoop
)

var execContextNames = []string{
	"unknown executor", "declared protection", "goroutine", "schedule", "task", "probe", "poll", "cache", "once", "command", "error filter", "worker", "event loop",
}

// Has reports whether c has any of contexts.
func (c ExecContext) Has(contexts ExecContext) bool { return c&contexts != 0 }

// PolicyFrame is one policy, or one execution context, around a call.
type PolicyFrame struct {
	Policy  catalog.PolicyKind
	Context ExecContext
	// Value is the policy object or its execution. It may be nil for a frame with no policy.
	Value *term.Term
	// Operation is the I/O of everything under the policy, of which the call may be only one step.
	Operation catalog.EffectSet
	// Site is the loop, or the call that runs the policy or passes it the operation. It is nil in a fact.
	Site *ref.Site
}

// Frames lists frames from the outermost to the innermost.
type Frames []PolicyFrame

// NewFrames returns one frame for each of kinds, in the recommended order, with value as the policy.
func NewFrames(kinds catalog.PolicyKind, value *term.Term) Frames {
	var frames Frames
	for _, kind := range []catalog.PolicyKind{catalog.Retry, catalog.Breaker, catalog.Bulkhead, catalog.Timeout, catalog.Fallback} {
		if kinds.Has(kind) {
			frames = append(frames, PolicyFrame{Policy: kind, Value: value})
		}
	}
	return frames
}

// FrameKinds is the union of the kinds of some frames.
type FrameKinds struct {
	Policy  catalog.PolicyKind
	Context ExecContext
}

// Kinds returns the union of the kinds of f.
func (f Frames) Kinds() FrameKinds {
	var kinds FrameKinds
	for _, frame := range f {
		kinds.Policy |= frame.Policy
		kinds.Context |= frame.Context
	}
	return kinds
}

// HasPolicy reports whether f has a policy of any of kinds.
func (f Frames) HasPolicy(kinds catalog.PolicyKind) bool { return f.Kinds().Policy.Has(kinds) }

// HasContext reports whether f has any of contexts.
func (f Frames) HasContext(contexts ExecContext) bool { return f.Kinds().Context.Has(contexts) }

// IndexPolicy returns the index of the outermost frame with any of kinds, or -1.
func (f Frames) IndexPolicy(kinds catalog.PolicyKind) int {
	return slices.IndexFunc(f, func(frame PolicyFrame) bool { return frame.Policy.Has(kinds) })
}

// IndexContext returns the index of the outermost frame with any of contexts, or -1.
func (f Frames) IndexContext(contexts ExecContext) int {
	return slices.IndexFunc(f, func(frame PolicyFrame) bool { return frame.Context.Has(contexts) })
}

// Prepend returns outer followed by f.
func (f Frames) Prepend(outer ...PolicyFrame) Frames {
	frames := slices.Concat(outer, f)
	if len(frames) <= maxFrames {
		return frames
	}
	// Two frames of a kind are enough to show nesting, so no kind is lost.
	const framesPerKind = 2
	counts := map[FrameKinds]int{}
	return slices.DeleteFunc(frames, func(frame PolicyFrame) bool {
		kinds := FrameKinds{frame.Policy, frame.Context}
		counts[kinds]++
		return counts[kinds] > framesPerKind
	})
}

// WithSite returns a copy of f in which every frame is at site.
func (f Frames) WithSite(site *ref.Site) Frames {
	return term.Map(f, func(frame PolicyFrame) PolicyFrame {
		frame.Site = site
		return frame
	})
}

// ioEffects are the effects by which an operation may leave the process.
const ioEffects = catalog.Outbound | catalog.Unknown | catalog.DatabaseAccess | catalog.DatabaseSetup

// WithOperation returns a copy of f whose policies also cover effects.
func (f Frames) WithOperation(effects catalog.EffectSet) Frames {
	return term.Map(f, func(frame PolicyFrame) PolicyFrame {
		if frame.Policy.Has(catalog.Protections) {
			frame.Operation |= effects & ioEffects
		}
		return frame
	})
}

// IsInWorker reports whether a long-lived worker makes the call itself, rather than in a goroutine for each job.
func (f Frames) IsInWorker() bool {
	for _, frame := range slices.Backward(f) {
		if frame.Context.Has(Worker | Detached) {
			return !frame.Context.Has(Detached) && f.countContext(Worker) == 1
		}
	}
	return false
}

func (f Frames) countContext(context ExecContext) int {
	count := 0
	for _, frame := range f {
		if frame.Context.Has(context) {
			count++
		}
	}
	return count
}

// ListActive returns the frames that apply where the call runs: a goroutine leaves its caller's policies behind.
func (f Frames) ListActive() Frames {
	spawnIndex := -1
	for i, frame := range f {
		if frame.Context.Has(Detached) {
			spawnIndex = i
		}
	}
	if spawnIndex < 0 {
		return f
	}
	spawn := f[spawnIndex].Site
	var active Frames
	for i, frame := range f {
		// A goroutine takes over a permit that was acquired just before it started.
		isHandedOver := frame.Policy == catalog.Bulkhead && frame.Site != nil && spawn != nil && frame.Site.Func == spawn.Func
		if i >= spawnIndex || !frame.Policy.Has(catalog.Protections) || isHandedOver {
			active = append(active, frame)
		}
	}
	return active
}

func (f Frames) String() string {
	var names []string
	for _, frame := range f {
		names = append(names, frame.Policy.Names()...)
		for bit, name := range execContextNames {
			if frame.Context.Has(1 << bit) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, " > ")
}

// ListExecutionFrames returns the frames that the library call execution puts around its callback.
func (e *Evaluator) ListExecutionFrames(execution *term.Term) Frames {
	spec := execution.Spec()
	switch {
	case spec == nil:
		return nil
	case spec.Policy == 0:
		// An executor runs the policies that it was built from.
		return e.ListPolicyFrames(term.FindArgument(spec, execution.Args, catalog.NestedOptions))
	case !term.FindArgument(spec, execution.Args, catalog.FallbackFunc).IsZero():
		return append(NewFrames(catalog.Fallback, execution), NewFrames(spec.Policy, execution)...)
	}
	return NewFrames(spec.Policy, execution)
}

// ListPolicyFrames returns the frames of a policy, an executor or a list of them.
// Of several alternatives it returns the one with the most known policies.
func (e *Evaluator) ListPolicyFrames(policies *term.Term) Frames {
	if !e.Budget.Enter() {
		return Frames{{Context: UnknownExecutor, Value: term.Truncated}}
	}
	defer e.Budget.Leave()
	var longest Frames
	for _, alternative := range e.ResolveAlternatives(policies) {
		frames := e.listAlternativeFrames(alternative, policies)
		isFirstKnown := frames.Kinds().Policy != 0 && longest.Kinds().Policy == 0
		if isFirstKnown || len(frames) > len(longest) {
			longest = frames
		}
	}
	return longest
}

func (e *Evaluator) listAlternativeFrames(alternative, unresolved *term.Term) Frames {
	var frames Frames
	switch spec := alternative.Spec(); {
	case alternative.Op == term.OpZero:
	case alternative.Op == term.OpList:
		for _, item := range alternative.Args {
			frames = append(frames, e.ListPolicyFrames(item)...)
		}
	case spec.Is(catalog.Constructor):
		frames = NewFrames(spec.Policy, alternative)
	case spec != nil:
		for i, arg := range alternative.Args {
			if spec.Role(i) == catalog.NestedOptions {
				frames = append(frames, e.ListPolicyFrames(arg)...)
			}
		}
	case unresolved.Policy != 0:
		frames = NewFrames(unresolved.Policy, unresolved)
	case alternative.Policy != 0:
		frames = NewFrames(alternative.Policy, alternative)
	case alternative.IsTruncated():
		frames = Frames{{Context: UnknownExecutor, Value: term.Truncated}}
	default:
		frames = Frames{{Context: UnknownExecutor}}
	}
	return frames
}

// ListCallbackArguments returns the arguments that the library call execution passes to its callback.
func ListCallbackArguments(execution *term.Term) []*term.Term {
	spec, parent := execution.Spec(), term.Unknown
	if spec != nil && spec.Index(catalog.Context) >= 0 {
		parent = term.FindArgument(spec, execution.Args, catalog.Context)
	}
	if spec.Has(catalog.PassesContext) {
		return []*term.Term{term.NewUninterpretedCall(term.PolicyContextKey, []*term.Term{parent, execution}, execution.Site)}
	}
	return []*term.Term{parent}
}
