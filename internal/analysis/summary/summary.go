// Package summary defines function summaries and instantiates them at call sites.
//
// A summary states a function's results and effects as terms over its parameters. A caller
// substitutes its arguments. Everything that a term leaves symbolic is answered by a Resolver,
// which the per-package analysis and the linker both implement. A summary holds no pointer into
// go/ssa or go/types, and it prints readably.
//
// One query takes at most MaxSteps steps at a nesting of MaxNesting. Past that, its result is term.Truncated.
package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Func is what a caller needs to know about a function.
type Func struct {
	// ID is the value of Term.Body that refers to this summary.
	ID string
	// Owner is the name by which OpParam terms refer to the function's parameters.
	Owner   string
	Results []*term.Term
	// ModifiedParams holds the post-state of the parameters that the function writes through.
	ModifiedParams []ModifiedParam
	Effects        []*Effect
	// EffectSet is everything that the function and its callees do or refer to.
	EffectSet catalog.EffectSet
	// BlockingCalls lists the sleeps that it waits for, and the calls whose failure it passes on.
	BlockingCalls []BlockingCall
	// AcquiredPermits lists the permits that the function acquires and leaves to its caller.
	AcquiredPermits Frames
	// Sinks are the policy settings that depend on the parameters.
	Sinks []Sink
	// ClientErrorResult is the kind of error that the function returns for a 4xx response.
	ClientErrorResult ValueKind
	// HasStatusParam says that it receives the status code as a parameter.
	HasStatusParam bool
	// ReturnedAllocs lists the stateful objects that it creates and only returns.
	ReturnedAllocs []ReturnedAlloc
	// ParamEscapes lists the parameters that can hold such an object and do not escape.
	ParamEscapes []ParamEscape
	// ServesHealth marks a handler that its own package knows to be a health check.
	ServesHealth bool
	// ReturnedAdapter is the adapter that it returns behind an interface, or nil.
	ReturnedAdapter *Adapter
	// IsLowLevelClient marks a function whose callers must apply the policy.
	IsLowLevelClient bool
	// NeedsLinking marks a function that the linker must execute, because it sends, dispatches or connects components.
	NeedsLinking bool
}

// ModifiedParam is the value of the parameter Index when its function returns.
type ModifiedParam struct {
	Index int
	Value *term.Term
}

// Sink is a policy setting whose value is still to be traced.
type Sink struct {
	// Name is the library's field or option.
	Name   string
	Policy catalog.PolicyKind
	Role   catalog.Role
	Value  *term.Term
}

// Adapter describes a hand-written type whose methods make outbound calls.
type Adapter struct {
	System string
	// ClientPackage is the generated package that it calls, if any.
	ClientPackage string
}

// ReturnedAlloc is a stateful object that a function creates and returns.
type ReturnedAlloc struct {
	Policy             catalog.PolicyKind
	IsGenericSemaphore bool
	// Precondition is a parameter, or a field of one, that must be set for the object to be created. It may be nil.
	Precondition *term.Term
}

// EscapeState is a set of things that happen to a value.
type EscapeState uint8

// The escape states.
const (
	// Escapes marks a value that outlives the call, or serves a loop in it.
	Escapes EscapeState = 1 << iota
	Returned
	Used
	UsedByOutboundCall
	StoredInMap
)

// ParamEscape is the escape state of the parameter Index.
type ParamEscape struct {
	Index int
	State EscapeState
}

// ValueKind classifies a value under one assumed response.
type ValueKind uint8

// The kinds of value.
const (
	// Independent values do not depend on the response, and Indeterminate ones do in an unknown way.
	Independent ValueKind = iota
	Indeterminate
	IntegerValue
	NilValue
	PlainError
	PermanentError
	TransientError
	CanceledError
	NonNilPointer
)

// IsError reports whether k is a non-nil error.
func (k ValueKind) IsError() bool { return k >= PlainError && k <= CanceledError }

// Tristate is yes, no, or unknown where the code proves neither.
type Tristate uint8

// The values of a Tristate.
const (
	Unknown Tristate = iota
	No
	Yes
)

// String prints the results and effects, separated by semicolons.
func (f *Func) String() string {
	var parts []string
	if len(f.Results) > 0 {
		parts = append(parts, "returns "+strings.Join(term.Map(f.Results, (*term.Term).String), ", "))
	}
	for _, modified := range f.ModifiedParams {
		parts = append(parts, fmt.Sprintf("sets $%d to %s", modified.Index, modified.Value))
	}
	for _, effect := range f.Effects {
		parts = append(parts, effect.String())
	}
	if len(f.AcquiredPermits) > 0 {
		parts = append(parts, "acquires "+f.AcquiredPermits.String())
	}
	for _, sink := range f.Sinks {
		parts = append(parts, fmt.Sprintf("sets %s of a %s to %s", sink.Name, sink.Policy, sink.Value))
	}
	if len(parts) == 0 {
		return f.EffectSet.String()
	}
	return strings.Join(parts, "; ")
}

// Fact is the analysis fact on an exported function or package-level variable. The value of a variable is its one result.
type Fact struct {
	// Funcs holds the object's own summary, followed by those of the function values in its terms.
	Funcs []*Func
}

// AFact makes Fact an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return f.Funcs[0].String() }

// ListTerms lists the top-level terms in f.
func (f *Func) ListTerms() []*term.Term {
	terms := slices.Clone(f.Results)
	addFrames := func(frames Frames) {
		for _, frame := range frames {
			terms = append(terms, frame.Value)
		}
	}
	addFrames(f.AcquiredPermits)
	for _, modified := range f.ModifiedParams {
		terms = append(terms, modified.Value)
	}
	for _, effect := range f.Effects {
		terms = append(append(terms, effect.Call), effect.Args...)
		addFrames(effect.Frames)
	}
	for _, sink := range f.Sinks {
		terms = append(terms, sink.Value)
	}
	for _, alloc := range f.ReturnedAllocs {
		terms = append(terms, alloc.Precondition)
	}
	return slices.DeleteFunc(terms, func(t *term.Term) bool { return t == nil })
}
