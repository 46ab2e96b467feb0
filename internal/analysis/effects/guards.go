package effects

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// ListGuards lists the comparisons of a parameter with a constant that hold whenever instr runs.
func ListGuards(instr ssa.Instruction) summary.Guards {
	var guards summary.Guards
	for _, condition := range ssautil.ListConditions(instr.Block()) {
		// A boolean is its own comparison with true.
		tested, guard := condition.Test, summary.Guard{Constant: term.NewNumber(1), IsEqual: condition.IsTrue}
		if comparison, ok := tested.(*ssa.BinOp); ok && (comparison.Op == token.EQL || comparison.Op == token.NEQ) {
			literal, ok := comparison.Y.(*ssa.Const)
			if !ok {
				continue
			}
			tested, guard.Constant, guard.IsEqual = comparison.X, valueflow.EvaluateConstant(literal), condition.IsTrue == (comparison.Op == token.EQL)
		}
		if param, ok := tested.(*ssa.Parameter); ok && guard.Constant.IsConstant() {
			guard.ParamIndex = slices.Index(param.Parent().Params, param)
			guards = append(guards, guard)
		}
	}
	return guards
}

// maxGuardDepth bounds the nested calls that pass a constant on. Past it, every branch counts.
const maxGuardDepth = 4

// listFeasibleEffects lists the effects of fn, without those of its outbound calls that the constants among args rule out.
// It returns them all for another package's function, and for one whose recursion is still being summarized.
func (s *Summarizer) listFeasibleEffects(fn *source.FuncInfo, args []*term.Term, depth int) []*summary.Effect {
	if depth == 0 || !fn.IsLocal() || s.getState(fn).progress != finished || !slices.ContainsFunc(args, (*term.Term).IsConstant) {
		return fn.Summary.Effects
	}
	var feasible []*summary.Effect
	isPruned := false
	for _, call := range s.ListCallSites(fn) {
		effects := call.Effects
		if call.Has(summary.OutboundCall) {
			effects = s.listFeasibleCallEffects(call, args, depth)
		}
		feasible, isPruned = append(feasible, effects...), isPruned || len(effects) < len(call.Effects)
	}
	if !isPruned {
		return fn.Summary.Effects
	}
	feasible, _ = s.Invoker.Deduplicate(feasible)
	return feasible
}

// listFeasibleCallEffects lists the effects that call can have when its function receives args.
func (s *Summarizer) listFeasibleCallEffects(call *callee.CallSite, args []*term.Term, depth int) []*summary.Effect {
	if ListGuards(call.Instr).RuleOut(args) {
		return nil
	}
	symbol := s.Callees.FindCallee(call.Instr.Common())
	if symbol == nil || !symbol.Body.IsLocal() {
		return call.Effects
	}
	forwarded := term.Map(ssautil.ListArguments(call.Instr.Common()), func(arg ssa.Value) *term.Term {
		if param, ok := arg.(*ssa.Parameter); ok && slices.Index(param.Parent().Params, param) < len(args) {
			return args[slices.Index(param.Parent().Params, param)]
		}
		return term.Unknown
	})
	inner := s.listFeasibleEffects(symbol.Body, forwarded, depth-1)
	return slices.DeleteFunc(slices.Clone(call.Effects), func(effect *summary.Effect) bool {
		// Deduplication may have kept the equivalent effect of another branch.
		isEquivalent := func(other *summary.Effect) bool {
			return other.Site == effect.InCallee.Site && other.Frames.Kinds() == effect.InCallee.Frames.Kinds()
		}
		return slices.Contains(symbol.Body.Summary.Effects, effect.InCallee) && !slices.ContainsFunc(inner, isEquivalent)
	})
}
