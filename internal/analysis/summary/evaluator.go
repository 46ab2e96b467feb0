package summary

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// ErrorResult is the result index that stands for a function's last result.
const ErrorResult = -1

// Resolver supplies what a term leaves symbolic.
type Resolver interface {
	// Resolve replaces parameters, fields and variables by the values that flow into them.
	// A value that can also come from unanalyzed code has an unknown alternative.
	Resolve(t *term.Term) *term.Term
	// EvaluateCall returns the result with the given index of calling the OpFunc function at site.
	// Args begins with the bound receiver.
	EvaluateCall(function *term.Term, args []*term.Term, index int, site *ref.Site) *term.Term
	// EvaluatePostState returns args[index] as the OpFunc function leaves it. It reports false if the function has no summary.
	EvaluatePostState(function *term.Term, args []*term.Term, index int) (*term.Term, bool)
}

// Evaluator evaluates terms against a Resolver.
type Evaluator struct {
	Resolver
	Budget Budget
}

// ResolveAlternatives lists the values that t can have.
func (e *Evaluator) ResolveAlternatives(t *term.Term) []*term.Term {
	return e.Resolve(t).Alternatives()
}

// ResolveElements returns the values of the elements of the slice t, or of t itself if it is no slice.
func (e *Evaluator) ResolveElements(t *term.Term) *term.Term {
	return e.Resolve(t).SelectElement().MapAlternatives(e.Resolve)
}

// Apply returns the result with the given index of calling any function value at site.
func (e *Evaluator) Apply(function *term.Term, args []*term.Term, index int, site *ref.Site) *term.Term {
	if !e.Budget.Enter() {
		return term.Truncated
	}
	defer e.Budget.Leave()
	return function.SelectElement().MapAlternatives(func(target *term.Term) *term.Term {
		if target.Op == term.OpFunc {
			return e.EvaluateCall(target, slices.Concat(target.Args, args), index, site)
		}
		spec := target.Spec()
		if isMiddlewareChain := spec.Is(catalog.Middleware) && spec.Policy == 0 && len(args) == 1; isMiddlewareChain {
			wrapped := args[0]
			for _, middleware := range slices.Backward(term.NewList(target.Args).Args) {
				wrapped = e.Apply(middleware, []*term.Term{wrapped}, 0, site)
			}
			return wrapped
		}
		return term.New(term.Term{Op: term.OpApply, Index: index, Args: slices.Concat([]*term.Term{target}, args), Definition: site, Site: site})
	})
}

// Update returns value after functions, such as functional options, have received it as the parameter index.
func (e *Evaluator) Update(value, functions *term.Term, index int) *term.Term {
	if !e.Budget.Enter() {
		return term.Truncated
	}
	defer e.Budget.Leave()
	for _, function := range functions.SelectElement().Alternatives() {
		value = e.updateByFunction(value, function, index)
	}
	return value
}

func (e *Evaluator) updateByFunction(value, function *term.Term, index int) *term.Term {
	switch {
	case function.Op == term.OpZero:
		return value
	case function.Op == term.OpFunc:
		args := slices.Concat(function.Args, slices.Repeat([]*term.Term{term.Unknown}, index), []*term.Term{value})
		if updated, ok := e.EvaluatePostState(function, args, len(args)-1); ok {
			return updated
		}
	case function.HasFreeVars:
		return term.New(term.Term{Op: term.OpUpdate, Index: index, Args: []*term.Term{value, function}})
	}
	return value.Havoc().MapAlternatives(func(t *term.Term) *term.Term { return t.WithFlags(term.MayBeClobbered) })
}

// EvaluateNumber returns the largest value of t, if all its values are constant.
func (e *Evaluator) EvaluateNumber(t *term.Term) (float64, bool) {
	values, ok := e.listNumbers(t, term.MaxDepth)
	if !ok {
		return 0, false
	}
	return slices.Max(values), true
}

// listNumbers lists values of t among which are its smallest and its largest.
func (e *Evaluator) listNumbers(t *term.Term, depth int) (values []float64, ok bool) {
	for _, alternative := range e.ResolveAlternatives(t) {
		switch {
		case alternative.Op == term.OpNumber, alternative.Op == term.OpZero:
			values = append(values, alternative.Number)
		case alternative.Op == term.OpBinary && depth > 0:
			results, ok := e.listBinaryResults(alternative, depth/2)
			if !ok {
				return nil, false
			}
			values = append(values, results...)
		default:
			return nil, false
		}
	}
	if len(values) > term.MaxAlternatives {
		values = []float64{slices.Min(values), slices.Max(values)}
	}
	return values, true
}

func (e *Evaluator) listBinaryResults(binary *term.Term, depth int) (results []float64, ok bool) {
	left, isLeftConstant := e.listNumbers(binary.Args[0], depth)
	right, isRightConstant := e.listNumbers(binary.Args[1], depth)
	if !isLeftConstant || !isRightConstant {
		return nil, false
	}
	for _, x := range left {
		for _, y := range right {
			result, ok := term.Evaluate(term.Operator(binary.Index), x, y, binary.Is(term.Integer))
			if !ok {
				return nil, false
			}
			results = append(results, result)
		}
	}
	return results, true
}

// EvaluateText returns the string constant that t always is. A parameter is left to each caller.
func (e *Evaluator) EvaluateText(t *term.Term) (string, bool) {
	if t.Root().Op == term.OpParam && !t.IsReceiverField() {
		return "", false
	}
	alternatives := e.Resolve(t).Alternatives()
	for _, value := range alternatives {
		if value.Op != term.OpText || value.Text != alternatives[0].Text {
			return "", false
		}
	}
	return alternatives[0].Text, true
}

// ResolveDeferredCall resolves the function in an OpApply or OpUpdate, and evaluates the call.
func (e *Evaluator) ResolveDeferredCall(t *term.Term) *term.Term {
	if t.Op == term.OpUpdate {
		value := e.Resolve(t.Args[0])
		if updated := e.Update(value, e.ResolveElements(t.Args[1]), t.Index); updated.Op != term.OpUpdate {
			return updated
		}
		return value.Havoc()
	}
	return e.Apply(e.Resolve(t.Args[0]), t.Args[1:], t.Index, t.Site).MapAlternatives(func(result *term.Term) *term.Term {
		if result.Op == term.OpApply {
			return result
		}
		return e.Resolve(result)
	})
}

// Functions looks up the summaries behind function values.
type Functions interface {
	// FindSummary returns the complete summary of an OpFunc, or nil if t is none or has none.
	FindSummary(t *term.Term) *Func
}
