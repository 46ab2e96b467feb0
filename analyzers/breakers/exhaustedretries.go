package breakers

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// checkExhaustedRetries reports the returns of fn that follow the last failed attempt of a retry loop, and have a nil error.
func (c swallowChecker) checkExhaustedRetries(fn *source.FuncInfo) {
	if !typesutil.ReturnsError(fn.SSA.Signature) {
		return
	}
	maySend := func(attempt *callee.CallSite) bool {
		return attempt.Has(summary.OutboundCall) || attempt.Has(summary.IndirectCall)
	}
	for _, loop := range c.Loops.ListLoops(fn) {
		if !slices.ContainsFunc(loop.Attempts, maySend) {
			continue
		}
		for _, exit := range loop.ListExits() {
			if !c.Loops.IsCountedExit(loop, exit) {
				continue
			}
			target := exit.Block.Succs[slices.IndexFunc(exit.Block.Succs, func(block *ssa.BasicBlock) bool { return !loop.Contains(block) })]
			if ret := c.findZeroReturn(fn, exit.Block, target); ret != nil {
				c.pass.Reportf(c.Source.FindRange(ret), "%s returns a nil error after the last attempt of its retry loop has failed, "+
					"so callers cannot distinguish an outage from a success; return the last attempt's error", fn.Ref)
			}
		}
	}
}

// findZeroReturn returns the return that the edge from predecessor to block leads to with no branch and no fallback,
// if all its results are zero on that path.
func (c swallowChecker) findZeroReturn(fn *source.FuncInfo, predecessor, block *ssa.BasicBlock) *ssa.Return {
	incoming := map[ssa.Value]ssa.Value{}
	resolve := func(v ssa.Value) ssa.Value {
		if selected, ok := incoming[v]; ok {
			return selected
		}
		return v
	}
	// A path with no branch and no cycle enters each block once.
	for range fn.SSA.Blocks {
		if c.mayHandleFailure(fn, block) {
			return nil
		}
		for _, instr := range block.Instrs {
			if phi, ok := instr.(*ssa.Phi); ok {
				incoming[phi] = resolve(phi.Edges[slices.Index(block.Preds, predecessor)])
			}
		}
		if ret, ok := ssautil.GetTerminator(block).(*ssa.Return); ok {
			if slices.ContainsFunc(ret.Results, func(result ssa.Value) bool { return c.isNonZero(resolve(result)) }) {
				return nil
			}
			return ret
		}
		if len(block.Succs) != 1 {
			return nil
		}
		predecessor, block = block, block.Succs[0]
	}
	return nil
}

// mayHandleFailure reports whether block ends the process, or passes the work on, as to a queue.
func (c swallowChecker) mayHandleFailure(fn *source.FuncInfo, block *ssa.BasicBlock) bool {
	isSend := func(instr ssa.Instruction) bool {
		return ssautil.Is[*ssa.Send](instr) || ssautil.Is[*ssa.Select](instr)
	}
	return slices.ContainsFunc(block.Instrs, isSend) || slices.ContainsFunc(c.ListCallSites(fn), func(call *callee.CallSite) bool {
		if call.Instr.Block() != block {
			return false
		}
		symbol := c.Callees.FindCallee(call.Instr.Common())
		performsIO := len(call.Effects) > 0 || call.EffectSet.Has(catalog.Outbound|catalog.Unknown|catalog.DatabaseAccess)
		return performsIO || symbol != nil && symbol.EndsProcess()
	})
}
