package valueflow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// dropsParseError reports whether call returns a parsed number with the parse error, and the caller drops that error.
func (e *Evaluator) dropsParseError(call *ssa.Call, result *term.Term) bool {
	signature := call.Common().Signature()
	if !typesutil.ReturnsError(signature) || !typesutil.IsBasic(signature.Results().At(0).Type(), types.IsNumeric) {
		return false
	}
	isCheckedParse := func(part *term.Term) bool { return part.Spec().Is(catalog.ParsesText) && !part.Is(term.ErrorDropped) }
	return result.Contains(isCheckedParse) && e.dropsError(call)
}

// dropsError reports whether the error of call neither leaves the function nor stops the program.
func (e *Evaluator) dropsError(call *ssa.Call) bool {
	err := ssautil.FindLastResult(call)
	return err == nil || !e.isErrorHandled(err)
}

func (e *Evaluator) isErrorHandled(err ssa.Value) bool {
	stopIf := func(isHandled bool) ssautil.Action {
		if isHandled {
			return ssautil.Stop
		}
		return ssautil.Skip
	}
	return ssautil.WalkUses(err, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		switch user := user.(type) {
		case *ssa.BinOp:
			return stopIf(e.reportsFailureAfter(user))
		case *ssa.Store:
			array, isLocal := e.ComputeAccessPath(user.Addr).Root.(*ssa.Alloc)
			return stopIf(!isLocal || !ssautil.IsVariadicArray(array) || e.isErrorHandled(array))
		case ssa.CallInstruction:
			if isErrorMethod := user.Common().IsInvoke() && user.Common().Value == used; isErrorMethod {
				return ssautil.Follow
			}
			// Logging an error does not handle it.
			symbol := e.callees.FindCallee(user.Common())
			return stopIf(symbol == nil || symbol.Effects != catalog.Telemetry || symbol.EndsProcess())
		case *ssa.IndexAddr:
			return ssautil.Skip
		case ssa.Value:
			return ssautil.Follow
		}
		return ssautil.Stop
	})
}

// reportsFailureAfter reports whether the failing branch of a test of an error returns an error or ends the program.
func (e *Evaluator) reportsFailureAfter(test *ssa.BinOp) bool {
	for _, user := range ssautil.ListReferrers(test) {
		branch, ok := user.(*ssa.If)
		if !ok {
			return true
		}
		failed := branch.Block().Succs[0]
		if test.Op == token.EQL {
			failed = branch.Block().Succs[1]
		}
		for pending := []*ssa.BasicBlock{failed}; len(pending) > 0; pending = pending[1:] {
			if slices.ContainsFunc(pending[0].Instrs, e.reportsFailure) {
				return true
			}
			// Text that is then parsed in another format can still be rejected.
			if len(failed.Preds) == 1 {
				pending = append(pending, pending[0].Dominees()...)
			}
		}
	}
	return false
}

func (e *Evaluator) reportsFailure(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Panic:
		return true
	case *ssa.Return:
		return typesutil.ReturnsError(instr.Parent().Signature) && !e.Evaluate(instr.Results[len(instr.Results)-1]).IsZero()
	case *ssa.Call:
		symbol := e.callees.FindCallee(instr.Common())
		return symbol != nil && (symbol.EndsProcess() || symbol.Spec.Is(catalog.WrapsError))
	}
	return false
}

// defersCancel reports whether the function that derives a context with the call derive cancels it on return.
func (e *Evaluator) defersCancel(derive *ssa.Call) bool {
	cancel := ssautil.FindLastResult(derive)
	if cancel == nil {
		return false
	}
	return slices.ContainsFunc(ssautil.ListReferrers(cancel), func(user ssa.Instruction) bool {
		if store, ok := user.(*ssa.Store); ok && ssautil.Is[*ssa.Alloc](store.Addr) {
			return e.defersCallOf(store.Addr)
		}
		deferred, ok := user.(*ssa.Defer)
		return ok && deferred.Call.Value == cancel
	})
}

// defersCallOf reports whether the function in variable is deferred, itself or in the entry block of a closure.
func (e *Evaluator) defersCallOf(variable ssa.Value) bool {
	callsVariable := func(instr ssa.Instruction) bool {
		call, ok := instr.(ssa.CallInstruction)
		return ok && e.ComputeAccessPath(call.Common().Value).Root == variable
	}
	for instr := range ssautil.Instructions(variable.Parent()) {
		deferred, ok := instr.(*ssa.Defer)
		if !ok {
			continue
		}
		closure, isClosure := deferred.Call.Value.(*ssa.MakeClosure)
		if callsVariable(deferred) || isClosure && slices.ContainsFunc(closure.Fn.(*ssa.Function).Blocks[0].Instrs, callsVariable) {
			return true
		}
	}
	return false
}
