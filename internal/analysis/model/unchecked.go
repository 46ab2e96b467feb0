package model

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// LimitReason is the Reason of a function whose analysis stopped at a bound.
const LimitReason = "analysis limit"

// listUnchecked lists the calls into network clients that no rule judges, and the functions that passed a bound.
// It must run last, because any stage may reach a bound.
func (c *Code) listUnchecked() []UncheckedCall {
	var unchecked []UncheckedCall
	for _, fn := range c.Source.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			if client := c.findUncheckedClient(instr); client != "" {
				unchecked = append(unchecked, UncheckedCall{Range: c.Source.FindRange(instr), Callee: c.Callees.FormatCallee(instr), Reason: client})
			}
		}
	}
	indexes := map[*ref.Func]int{}
	for _, limit := range c.Source.Limits {
		fn := limit.Func.Ref.FindOutermost()
		record := UncheckedCall{Range: ref.Range{Pos: fn.Pos, End: fn.Pos, In: fn}, Reason: LimitReason, Detail: limit.Reason, IsResolvedByLinking: limit.IsInCallGraph}
		if index, isListed := indexes[fn]; !isListed {
			indexes[fn], unchecked = len(unchecked), append(unchecked, record)
		} else if unchecked[index].IsResolvedByLinking && !limit.IsInCallGraph {
			unchecked[index] = record
		}
	}
	return unchecked
}

func (c *Code) findUncheckedClient(instr ssa.Instruction) string {
	call, ok := instr.(ssa.CallInstruction)
	if !ok {
		return ""
	}
	symbol := c.Callees.FindCallee(call.Common())
	if symbol == nil {
		return ""
	}
	client := c.Callees.FindUncheckedClient(symbol)
	if client == catalog.RawConnection && isDialHook(instr.Parent().Signature) {
		return ""
	}
	return client
}

// isDialHook reports whether signature is that of the function by which an HTTP or gRPC client opens its
// connections. Those belong to the client's calls, which are checked.
func isDialHook(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	takesAddress := params.Len() >= 2 && typesutil.IsBasic(params.At(params.Len()-1).Type(), types.IsString)
	return takesAddress && signature.Recv() == nil && results.Len() == 2 && typesutil.IsNamed(results.At(0).Type(), "net", "Conn")
}
