package outliving

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// mayWaitAfter reports whether the function that contains start may wait for a goroutine between start and its return.
func (f *finder) mayWaitAfter(start ssa.Instruction) bool {
	for instr := range ssautil.Instructions(start.Parent()) {
		isLater := instr != start && (ssautil.Is[*ssa.Defer](instr) || f.Source.Graph.Precedes(start, instr))
		if isLater && f.mayWait(instr) || f.createsPipe(instr) {
			return true
		}
	}
	return false
}

// createsPipe reports whether instr creates an in-memory pipe, whose reader waits for the goroutine that writes.
func (f *finder) createsPipe(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	symbol := f.Callees.FindCallee(call.Common())
	return symbol != nil && catalog.IsPipeFunc(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name())
}

func (f *finder) mayWait(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Select:
		return instr.Blocking
	case *ssa.UnOp:
		return ssautil.IsReceive(instr)
	case *ssa.Send:
		return true
	case *ssa.Call, *ssa.Defer:
		return f.mayWaitInCall(instr.(ssa.CallInstruction))
	}
	return false
}

func (f *finder) mayWaitInCall(call ssa.CallInstruction) bool {
	if body := f.findLocalCallee(call); body != nil {
		return f.mayWaitInFunction(body.SSA)
	}
	if ssautil.GetBuiltinName(call.Common()) != "" {
		return false
	}
	// Unanalyzed code may receive from a channel that it gets.
	takesSignal := slices.ContainsFunc(call.Common().Args, func(argument ssa.Value) bool { return isChannel(argument.Type()) })
	symbol := f.Callees.FindCallee(call.Common())
	if symbol == nil {
		// A function that a helper returned may be the one that waits.
		isResult := ssautil.Is[*ssa.Call](call.Common().Value) || ssautil.Is[*ssa.Extract](call.Common().Value)
		return takesSignal || isResult && !typesutil.IsNamed(call.Common().Value.Type(), "context", "CancelFunc")
	}
	return takesSignal || symbol.Spec.Is(catalog.Sleeps) || symbol.Spec.Is(catalog.AcquiresPermit) || catalog.WaitingFunc.MatchString(symbol.Func.Name())
}

func (f *finder) mayWaitInFunction(fn *ssa.Function) bool {
	if _, isKnown := f.mayBlock[fn]; !isKnown {
		f.mayBlock[fn] = false
		f.mayBlock[fn] = slices.ContainsFunc(slices.Collect(ssautil.Instructions(fn)), f.mayWait)
	}
	return f.mayBlock[fn]
}

func isChannel(t types.Type) bool { return typesutil.HasUnderlying[*types.Chan](t) }
