package simulate

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
)

// ResolveArguments returns the arguments that fn receives if call calls it statically, directly or through forwarding functions.
// Each is an argument of call or a constant.
func (s *Simulator) ResolveArguments(call *ssa.Call, fn *source.FuncInfo) (args []ssa.Value, ok bool) {
	args = call.Call.Args
	for range maxCallDepth {
		symbol := s.callees.FindCallee(call.Common())
		if symbol == nil || !symbol.Body.IsLocal() || len(args) != len(symbol.Body.SSA.Params) {
			return nil, false
		}
		if symbol.Body == fn {
			return args, true
		}
		if call = findForwardedCall(symbol.Body.SSA); call == nil {
			return nil, false
		}
		args = term.Map(call.Call.Args, func(arg ssa.Value) ssa.Value {
			if param, isParam := arg.(*ssa.Parameter); isParam {
				return args[slices.Index(param.Parent().Params, param)]
			}
			return arg
		})
	}
	return nil, false
}

// findForwardedCall returns the call in fn if fn only passes its parameters and constants to one function, and otherwise nil.
func findForwardedCall(fn *ssa.Function) *ssa.Call {
	var forwarded *ssa.Call
	for instr := range ssautil.Instructions(fn) {
		switch instr := instr.(type) {
		case *ssa.Extract, *ssa.Return, *ssa.DebugRef:
		case *ssa.Call:
			if forwarded != nil {
				return nil
			}
			forwarded = instr
		default:
			return nil
		}
	}
	isComputed := func(arg ssa.Value) bool { return !ssautil.Is[*ssa.Parameter](arg) && !ssautil.Is[*ssa.Const](arg) }
	if forwarded == nil || slices.ContainsFunc(forwarded.Call.Args, isComputed) {
		return nil
	}
	return forwarded
}
