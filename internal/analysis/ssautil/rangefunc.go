package ssautil

import "golang.org/x/tools/go/ssa"

// FindRangeBody returns the loop body that a range-over-func statement passes to its iterator in call, or nil.
func FindRangeBody(call *ssa.CallCommon) *ssa.MakeClosure {
	if len(call.Args) != 1 {
		return nil
	}
	if closure, ok := call.Args[0].(*ssa.MakeClosure); ok && IsRangeBody(closure.Fn.(*ssa.Function)) {
		return closure
	}
	return nil
}
