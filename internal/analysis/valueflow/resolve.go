package valueflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// Resolve implements summary.Resolver with what the whole package passes for a parameter and stores in a variable.
func (e *Evaluator) Resolve(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpUnion:
		return t.MapAlternatives(e.Resolve)
	case term.OpParam, term.OpGlobal, term.OpField, term.OpUpdate, term.OpApply:
	default:
		return t
	}
	if known, ok := e.resolvedTerms[t]; ok {
		return known
	}
	if !e.Terms.Budget.Enter() {
		return term.Truncated
	}
	defer e.Terms.Budget.Leave()
	result := e.resolveUncached(t).WithChangesOf(t)
	e.resolvedTerms[t] = result
	return result
}

func (e *Evaluator) resolveUncached(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpParam:
		owner := e.source.GetFuncByRef(t.Func)
		if owner == nil {
			return term.Unknown
		}
		return e.memoize(owner.SSA.Params[t.Index], func() *term.Term { return e.joinArguments(owner, t.Index) })
	case term.OpUpdate, term.OpApply:
		return e.Terms.ResolveDeferredCall(t)
	}
	// An exported field of a value that is passed in belongs to that value, not to the package.
	isPackageState := e.source.IsLocalVar(t.Var) && (t.Op == term.OpGlobal || !t.Var.IsExported || t.IsReceiverField())
	if isPackageState {
		variable := e.source.GetVariable(t.Var)
		return e.memoize(variable, func() *term.Term { return e.Resolve(e.JoinStoredValues(variable)) })
	}
	if t.Op == term.OpGlobal {
		return e.resolveImportedGlobal(t)
	}
	return e.Resolve(t.Args[0]).MapAlternatives(func(base *term.Term) *term.Term {
		switch value := base.SelectField(t); {
		case value.Op != term.OpField || base.FindField(t.Name) != nil:
			return e.Resolve(value)
		case t.StoredValue != nil:
			return e.Resolve(t.StoredValue)
		case base.Is(term.ExceedsBound):
			return term.Truncated
		}
		return term.Unknown
	})
}

// memoize returns what a parameter, field or variable resolves to. One that leads back to itself sees itself as unknown.
func (e *Evaluator) memoize(key any, compute func() *term.Term) *term.Term {
	if known, ok := e.resolvedVariables[key]; ok {
		return known
	}
	e.resolvedVariables[key] = term.Unknown
	defer e.Terms.Budget.Resume(e.Terms.Budget.Suspend())
	result := compute()
	e.resolvedVariables[key] = result
	return result
}

func (e *Evaluator) resolveImportedGlobal(t *term.Term) *term.Term {
	var value *term.Term
	switch {
	case t.StoredValue != nil:
		value = e.Resolve(t.StoredValue)
	case t.Spec() != nil:
		value = t.Rebuild(nil)
	default:
		return term.Unknown
	}
	if t.Var == nil {
		return value
	}
	writes := e.ListVariableWrites(e.source.GetVariable(t.Var))
	return e.applyWrites(value, term.Map(writes, func(write *Write) reachingWrite { return reachingWrite{write, mustReach} }))
}

// joinArguments returns what the package passes for the parameter of fn at index.
func (e *Evaluator) joinArguments(fn *source.FuncInfo, index int) *term.Term {
	var values []*term.Term
	if !e.source.HasOnlyStaticCallers(fn) {
		values = append(values, term.Unknown)
	}
	for _, call := range fn.Callers {
		values = append(values, e.Resolve(e.EvaluateOperand(ssautil.ListArguments(call.Common())[index], call, index)))
	}
	return term.Join(values...)
}

// IsPackagePrivate reports whether only this package's own statements can assign a field or variable.
func (e *Evaluator) IsPackagePrivate(variable *types.Var) bool {
	isMainVariable := e.source.IsMain() && !variable.IsField()
	return variable.Pkg() == e.source.Pass.Pkg && (!variable.Exported() || isMainVariable)
}

// JoinStoredValues returns everything that the package stores in one of its own fields or variables.
func (e *Evaluator) JoinStoredValues(variable *types.Var) *term.Term {
	writes, t := e.ListVariableWrites(variable), variable.Type()
	isZeroClient := len(writes) == 0 && e.IsPackagePrivate(variable) && typesutil.IsHTTPClient(t) && !typesutil.IsPointer(t)
	if isZeroClient {
		return term.Zero
	}
	if len(writes) == 0 {
		return term.Unknown
	}
	if exceedsMaxWrites(slices.DeleteFunc(slices.Clone(writes), (*Write).ReplacesWhole)) {
		return term.Truncated
	}
	var values []*term.Term
	initializers := map[*ssa.Function]bool{}
	for _, write := range writes {
		if write.ReplacesWhole() {
			values = append(values, e.EvaluateOperand(write.Value, write.Instr, 1))
			initializers[write.Instr.Parent()] = true
		}
	}
	var updates []reachingWrite
	for _, write := range writes {
		if write.ReplacesWhole() {
			continue
		}
		// The function that creates an object also completes it. Any other function may or may not run.
		update, writer := reachingWrite{write, mayReach}, write.Instr.Parent()
		if len(initializers) == 0 || initializers[writer] || ssautil.IsInit(writer) {
			update.reachability = mustReach
		}
		updates = append(updates, update)
	}
	value := e.applyWrites(term.Join(values...), updates)
	// An exported number is there to be set. An exported client or policy variable is hardly ever replaced.
	mayBeReplaced := variable.IsField() || e.callees.GetContainedPolicyKinds(t) == 0
	if mayBeReplaced && !e.IsPackagePrivate(variable) {
		return term.Join(value, term.Unknown)
	}
	return value
}
