// Package invoke computes the effects of calling a function value, and of running one under a policy.
//
// It dispatches over the alternatives of the value, knows how libraries run their callbacks, and records
// each policy scope. A first-party function is delegated to the Program, which instantiates its summary
// or, in the linker, interprets its body. A function value that cannot be resolved has unknown effects.
package invoke

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Program is what an Invoker needs from the code around it.
type Program interface {
	// CallFunction returns the effects of calling the OpFunc function at site. Args begins with the bound receiver.
	CallFunction(function *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects
	// IsSupplied reports whether function comes from the callers of the function that contains site.
	IsSupplied(function *term.Term, site *ref.Site) bool
	IsHandlerValue(function *term.Term) bool
	IsLibraryCall(site *ref.Site) bool
	// FindMethod returns the method name of the dynamic type of receiver, bound to it, or nil.
	FindMethod(receiver *term.Term, name string) *term.Term
	// GetClosureEffects returns the effect set of the closures in fn.
	GetClosureEffects(fn *ref.Func) catalog.EffectSet
	// UsesAttemptCounter reports whether t is text built from the counter of a retry loop.
	UsesAttemptCounter(t *term.Term) bool
	// MayRunDuring reports whether the call that has the effects operation can run the instruction at site.
	MayRunDuring(site *ref.Site, operation summary.CallEffects) bool
	// IsLazy reports whether site runs only after a test of a variable that outlives one attempt.
	IsLazy(site *ref.Site) bool

	// NoteBackground records that function runs in context, apart from its caller.
	NoteBackground(function *term.Term, context summary.ExecContext)
	AddScope(scope *Scope)
	// NoteLimit records that the analysis of the call at site, which may be nil, stopped for reason.
	NoteLimit(site *ref.Site, reason string)
}

// Invoker calls function values.
type Invoker struct {
	terms    *summary.Evaluator
	requests *request.Reader
	program  Program
}

// NewInvoker returns an Invoker for program.
func NewInvoker(terms *summary.Evaluator, requests *request.Reader, program Program) *Invoker {
	return &Invoker{terms, requests, program}
}

// Invoke returns the effects of calling function with args at site. A nil site asks what would happen, and records no scope.
func (v *Invoker) Invoke(function *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	return v.invokeResolved(function, args, site, nil)
}

// invokeResolved is Invoke for a function that the variables in resolvedFrom resolve to.
func (v *Invoker) invokeResolved(function *term.Term, args []*term.Term, site *ref.Site, resolvedFrom []*term.Term) summary.CallEffects {
	if !v.terms.Budget.Enter() {
		v.program.NoteLimit(site, "its function values are nested too deeply")
		return summary.CallEffects{EffectSet: catalog.Unknown}
	}
	defer v.terms.Budget.Leave()
	var all summary.CallEffects
	for _, target := range function.SelectElement().Alternatives() {
		// Each entry of a dispatch table gets the whole budget, so that the last is analyzed like the first.
		if target.Op == term.OpFunc {
			v.terms.Budget.Refund()
		}
		// After hooks = append(hooks, hook), the variable is one of its own elements.
		if !slices.ContainsFunc(resolvedFrom, target.IsSameValue) {
			all.Add(v.invokeAlternative(target, args, site, resolvedFrom))
		}
	}
	all.Effects = v.deduplicateAt(site, all.Effects)
	return all
}

func (v *Invoker) invokeAlternative(target *term.Term, args []*term.Term, site *ref.Site, resolvedFrom []*term.Term) summary.CallEffects {
	spec := target.Spec()
	switch {
	case target.Op == term.OpZero:
		return summary.CallEffects{}
	case v.program.IsSupplied(target, site):
		return summary.CallEffects{Effects: []*summary.Effect{{Kind: summary.IndirectCall, Call: target, Args: args}}}
	case target.Op == term.OpFunc:
		return v.program.CallFunction(target, slices.Concat(target.Args, args), site)
	case spec.Is(catalog.AcquiresPermit):
		// This is the function that reports the result to a two-step breaker.
		return summary.CallEffects{EffectSet: catalog.Pure}
	case spec.Has(catalog.ReturnsFunc) && spec.Is(catalog.OutboundCall):
		return v.invokeEndpoint(target, args)
	case spec.Has(catalog.ReturnsFunc):
		return v.RunCallback(target, term.FindArgument(spec, target.Args, catalog.Callback), orUnknown(args), site)
	case target.Op == term.OpApply && target.Args[0].Spec().Is(catalog.Middleware):
		middleware := *target.Args[0]
		middleware.Site, middleware.Definition = target.Site, target.Definition
		return v.RunCallback(&middleware, target.Arg(1), orUnknown(args), site)
	}
	resolved := v.terms.Resolve(target)
	if resolved.Op != term.OpUnknown && !resolved.IsSameValue(target) {
		return v.invokeResolved(resolved, args, site, append(slices.Clip(resolvedFrom), target))
	}
	if resolved.IsTruncated() {
		v.program.NoteLimit(site, "a function value that it calls is too complex to resolve")
	}
	return v.invokeUnresolved(target, args, site)
}

// invokeEndpoint calls a function that a library built to send a request. Its first argument is the context.
func (v *Invoker) invokeEndpoint(endpoint *term.Term, args []*term.Term) summary.CallEffects {
	ctx := term.Unknown
	if len(args) > 0 {
		ctx = args[0]
	}
	result := summary.NewOutboundEffects(endpoint.WithField(term.Field{Name: term.ContextField, Value: ctx}), endpoint.Definition)
	if isBuiltHere := v.program.IsLibraryCall(endpoint.Definition); !isBuiltHere {
		result.Effects[0].Site, result.Effects[0].Flags = endpoint.Site, summary.InOtherPackage
	}
	return result
}

// invokeUnresolved accounts for an unknown middleware, which may run the functions that it received under any policy.
func (v *Invoker) invokeUnresolved(target *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	all := summary.CallEffects{EffectSet: catalog.Unknown}
	switch target.Op {
	case term.OpApply:
		args = slices.Concat(target.Args[1:], args)
	case term.OpCall:
		args = slices.Concat(target.Args, args)
	}
	for _, arg := range args {
		if IsCallable(arg) {
			all.Add(v.InvokeCallback(arg, true, site))
		}
	}
	return all
}

// IsCallable reports whether t is known to be a function.
func IsCallable(t *term.Term) bool {
	return t.Op == term.OpFunc || t.Op == term.OpApply || t.Spec().Has(catalog.ReturnsFunc)
}

func orUnknown(args []*term.Term) []*term.Term {
	if args == nil {
		return []*term.Term{term.Unknown}
	}
	return args
}

// InvokeCallback returns the effects of passing function to unanalyzed code, which applies a policy if mayProtect.
func (v *Invoker) InvokeCallback(function *term.Term, mayProtect bool, site *ref.Site) summary.CallEffects {
	// A handler is an entry point of its own.
	if v.program.IsHandlerValue(function) || function.Op == term.OpCall && function.Spec() == nil {
		return summary.CallEffects{}
	}
	effects := v.Invoke(function, nil, site)
	if mayProtect {
		return effects.Wrap(summary.PolicyFrame{Context: summary.UnknownExecutor})
	}
	return effects
}

// callbackContexts gives the context in which each kind of library function runs its callback.
var callbackContexts = map[catalog.SymbolKind]summary.ExecContext{
	catalog.SchedulesJob:    summary.Detached | summary.Scheduled,
	catalog.RunsAsync:       summary.Detached,
	catalog.RunsOnce:        summary.Once,
	catalog.RunsHealthProbe: summary.Detached | summary.Probe,
	catalog.RunsTask:        summary.Detached | summary.Task,
}

// GetCallbackContext returns the context in which a library function runs its callback, or zero for a direct call.
func GetCallbackContext(spec *catalog.SymbolSpec) summary.ExecContext {
	if spec == nil {
		return 0
	}
	return callbackContexts[spec.Kind]
}

// RunCallback returns the effects of the call library running callback. With nil args, the library supplies its own.
func (v *Invoker) RunCallback(library, callback *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	spec := library.Spec()
	if spec.Is(catalog.Executor) || spec.Is(catalog.Middleware) {
		if args == nil {
			args = summary.ListCallbackArguments(library)
		}
		return v.RunInScope(Scope{
			Site: library.Site, Frames: v.terms.ListExecutionFrames(library), Callback: callback, Args: args,
			IsDirect: library.Site == library.Definition,
		}, site)
	}
	if spec.Is(catalog.SchedulesJob) && callback.Op != term.OpFunc {
		if method := v.program.FindMethod(callback, catalog.JobMethod); method != nil {
			callback = method
		}
	}
	effects := v.Invoke(callback, args, site)
	context := GetCallbackContext(spec)
	if context == 0 {
		return effects
	}
	v.program.NoteBackground(callback, context)
	return effects.Wrap(summary.PolicyFrame{Context: context, Site: site})
}
