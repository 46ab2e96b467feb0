package retries

import (
	"fmt"
	"iter"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// reportWithFix reports a finding with fix, which may be nil.
func reportWithFix(pass *rule.Pass, at ref.Range, fix *analysis.SuggestedFix, format string, args ...any) {
	pass.Report(rule.Finding{Range: at, Message: fmt.Sprintf(format, args...), Fix: fix})
}

// listRetryLoops lists the hand-written retries of the package.
func listRetryLoops(code *model.Code) []*retryloop.Loop {
	var loops []*retryloop.Loop
	for _, fn := range code.Source.Functions {
		for _, loop := range code.Loops.ListLoops(fn) {
			if loop.IsRetry() {
				loops = append(loops, loop)
			}
		}
	}
	return loops
}

// walkLoop yields the instructions of loop, with those of its inner loops.
func walkLoop(loop *retryloop.Loop) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range loop.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}

// findSpec returns the catalog entry of the function that node calls, or nil if node is no call or there is none.
func findSpec(code *model.Code, node any) *catalog.SymbolSpec {
	if call, ok := node.(ssa.CallInstruction); ok {
		if symbol := code.Callees.FindCallee(call.Common()); symbol != nil {
			return symbol.Spec
		}
	}
	return nil
}

// findLocalCallee returns the function of this package that call calls statically, or nil.
func findLocalCallee(code *model.Code, call ssa.CallInstruction) *ssa.Function {
	if symbol := code.Callees.FindCallee(call.Common()); symbol != nil && symbol.Body.IsLocal() {
		return symbol.Body.SSA
	}
	return nil
}
