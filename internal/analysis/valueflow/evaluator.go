// Package valueflow evaluates SSA values to terms over their function's parameters.
//
// Evaluation is demand-driven and memoized. Memory is modeled by reaching definitions on access paths:
// a write that dominates a load is a strong update, and any other that can precede it a weak one. A call
// of a function with a summary is replaced by the summary's result. Resolve then replaces parameters and
// fields by everything that the package passes and stores, which is flow- and instance-insensitive.
//
// A value that depends on itself, through a loop or recursion, sees itself as unknown. Aliasing is only
// followed along access paths. A variable with more than MaxWrites writes is term.Truncated, unless they only
// add elements or, for a field or package-level variable, replace it whole.
package valueflow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// Evaluator evaluates the values of one package. It implements summary.Resolver.
type Evaluator struct {
	// Terms evaluates terms against this Evaluator.
	Terms *summary.Evaluator
	// Index holds the package's writes.
	*Index

	source  *source.Package
	callees *callee.Classifier

	values, initialValues map[ssa.Value]*term.Term
	resolvedTerms         map[*term.Term]*term.Term
	// resolvedVariables is keyed by *ssa.Parameter or *types.Var.
	resolvedVariables map[any]*term.Term
	hasResults        map[*source.FuncInfo]bool
	postStates        map[*ssa.Parameter]*term.Term
	sendMethods       map[types.Type]*term.Term

	// linkMode is nil except in the result of NewLinkEvaluator.
	linkMode *linkMode
}

// NewEvaluator indexes the writes of pkg, whose functions are built.
func NewEvaluator(pkg *source.Package, callees *callee.Classifier) *Evaluator {
	return newEvaluator(newIndex(pkg, callees))
}

func newEvaluator(index *Index) *Evaluator {
	e := &Evaluator{
		Index:             index,
		source:            index.source,
		callees:           index.callees,
		values:            map[ssa.Value]*term.Term{},
		initialValues:     map[ssa.Value]*term.Term{},
		resolvedTerms:     map[*term.Term]*term.Term{},
		resolvedVariables: map[any]*term.Term{},
		hasResults:        map[*source.FuncInfo]bool{},
		postStates:        map[*ssa.Parameter]*term.Term{},
		sendMethods:       map[types.Type]*term.Term{},
	}
	e.Terms = &summary.Evaluator{Resolver: e}
	return e
}

// Evaluate returns the term of v. For a variable, that is its value after all writes.
func (e *Evaluator) Evaluate(v ssa.Value) *term.Term {
	if literal, ok := v.(*ssa.Const); ok {
		return EvaluateConstant(literal)
	}
	if known, ok := e.values[v]; ok {
		return known
	}
	e.values[v] = term.Unknown
	defer e.Terms.Budget.Resume(e.Terms.Budget.Suspend())
	var result *term.Term
	if len(e.writes[v]) > 0 {
		result = e.Load(AccessPath{Root: v}, nil)
	} else {
		result = e.evaluateDefinition(v)
	}
	e.values[v] = result
	return result
}

// evaluateInitial returns the term of v before any write to it.
func (e *Evaluator) evaluateInitial(v ssa.Value) *term.Term {
	if len(e.writes[v]) == 0 {
		return e.Evaluate(v)
	}
	if known, ok := e.initialValues[v]; ok {
		return known
	}
	e.initialValues[v] = term.Unknown
	result := e.evaluateDefinition(v)
	e.initialValues[v] = result
	return result
}

// EvaluateConstant returns the term of literal.
func EvaluateConstant(literal *ssa.Const) *term.Term {
	if literal.Value == nil {
		return term.Zero
	}
	if number, ok := ssautil.GetConstantNumber(literal); ok {
		return term.NewNumber(number)
	}
	if typesutil.IsBasic(literal.Type(), types.IsComplex) {
		return term.Unknown
	}
	return term.NewText(ssautil.GetConstantText(literal))
}

// EvaluateOperand is Evaluate for the operand of user with the given index. A constant or variable is defined there.
func (e *Evaluator) EvaluateOperand(v ssa.Value, user ssa.Instruction, index int) *term.Term {
	return e.Evaluate(v).MapAlternatives(func(t *term.Term) *term.Term { return e.DefineAt(t, user, index) })
}

// DefineAt returns t with the operand of user as its definition, if t is a constant, a variable or arithmetic.
func (e *Evaluator) DefineAt(t *term.Term, user ssa.Instruction, index int) *term.Term {
	switch t.Op {
	case term.OpNumber, term.OpText, term.OpGlobal, term.OpField, term.OpBinary:
		if user.Pos().IsValid() {
			defined, site := *t, e.source.GetSite(user)
			defined.Definition, defined.Site, defined.Operand = site, site, index
			return &defined
		}
	case term.OpList:
		// The compiler's own stores into a variadic slice have no position.
		for _, item := range t.Args {
			if item.IsConstant() && item.Definition == nil {
				defined := *t
				defined.Args = term.Map(t.Args, func(item *term.Term) *term.Term { return e.DefineAt(item, user, index) })
				return &defined
			}
		}
	}
	return t
}

// EvaluateArguments returns the terms of the arguments of call, the receiver first.
func (e *Evaluator) EvaluateArguments(call ssa.CallInstruction) []*term.Term {
	return e.evaluateArgumentsWith(call, -1, nil)
}

// evaluateArgumentsWith is EvaluateArguments with replacement as the argument at index.
func (e *Evaluator) evaluateArgumentsWith(call ssa.CallInstruction, index int, replacement *term.Term) []*term.Term {
	values := ssautil.ListArguments(call.Common())
	args := make([]*term.Term, len(values))
	for i, v := range values {
		arg := replacement
		if i != index {
			arg = e.EvaluateOperand(v, call, i)
		}
		if arg.Op != term.OpUnion && !arg.IsConstant() && typesutil.IsScalar(v.Type()) {
			arg = arg.WithFlags(term.Scalar)
		}
		args[i] = arg
	}
	return args
}
