package retryfix

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// SuggestCancelableSleep returns the fix that replaces sleep by a select which returns the context's error, or nil.
// The fixed function differs only once its context parameter is done: it then returns at once.
func SuggestCancelableSleep(code *model.Code, loop *retryloop.Loop, sleep ssa.CallInstruction) *analysis.SuggestedFix {
	s, ok := findStatement(code, sleep)
	symbol, fn := code.Callees.FindCallee(sleep.Common()), sleep.Parent()
	if !ok || symbol == nil || !symbol.Spec.Is(catalog.Sleeps) || !ssautil.Is[*ast.ExprStmt](s.Node()) || ssautil.IsRangeBody(fn) {
		return nil
	}
	call := code.Source.FindCallExpr(sleep)
	name, isQualified := call.Fun.(*ast.SelectorExpr)
	ctx := s.findContextParam(fn.Signature)
	results, hasZeroValues := formatZeroResults(fn.Signature)
	if !isQualified || ctx == nil || !hasZeroValues || !isContextOfAttempts(code, loop, ctx) || skipsEffects(code, loop, sleep) {
		return nil
	}
	indentation := s.getIndentation(s.Node())
	opening := fmt.Sprintf("select {\n%[1]scase <-%[2]s.Done():\n%[1]s\treturn %[3]s%[2]s.Err()\n%[1]scase <-%[4]s.After(",
		indentation, ctx.Name(), results, types.ExprString(name.X))
	return &analysis.SuggestedFix{Message: "End the delay when " + ctx.Name() + " is done", TextEdits: []analysis.TextEdit{
		newEdit(s.Node().Pos(), call.Lparen+1, opening), newEdit(call.Rparen, s.Node().End(), "):\n"+indentation+"}"),
	}}
}

// findContextParam returns the only context parameter of signature, if it is visible at s and never assigned.
func (s statement) findContextParam(signature *types.Signature) *types.Var {
	params := slices.DeleteFunc(slices.Collect(signature.Params().Variables()), func(param *types.Var) bool { return !typesutil.IsContext(param.Type()) })
	if len(params) != 1 || params[0].Parent() == nil {
		return nil
	}
	ctx, position := params[0], s.Node().Pos()
	if _, visible := ctx.Parent().Innermost(position).LookupParent(ctx.Name(), position); visible != ctx {
		return nil
	}
	for _, use := range s.listUses(s.findFunction(), ctx) {
		if ssautil.Is[*ast.AssignStmt](use.Parent().Node()) || ssautil.Is[*ast.UnaryExpr](use.Parent().Node()) {
			return nil
		}
	}
	return ctx
}

// isContextOfAttempts reports whether every attempt is computed from ctx, and from no context that drops its cancellation.
func isContextOfAttempts(code *model.Code, loop *retryloop.Loop, ctx *types.Var) bool {
	isParam := func(v ssa.Value) bool {
		param, ok := v.(*ssa.Parameter)
		return ok && param.Object() == ctx
	}
	isRootContext := func(v ssa.Value) bool { return code.Values.Evaluate(v).Spec().Is(catalog.RootContext) }
	return !slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
		result := attempt.Instr.Value()
		return result == nil || !code.Values.AnyInBackwardSlice(result, isParam) || code.Values.AnyInBackwardSlice(result, isRootContext)
	})
}

// formatZeroResults returns the zero values of the results before the final error, each followed by a comma.
func formatZeroResults(signature *types.Signature) (string, bool) {
	if !typesutil.ReturnsError(signature) {
		return "", false
	}
	var text strings.Builder
	for index := range signature.Results().Len() - 1 {
		switch result := signature.Results().At(index).Type(); {
		case typesutil.IsBasic(result, types.IsBoolean):
			text.WriteString("false, ")
		case typesutil.IsBasic(result, types.IsNumeric):
			text.WriteString("0, ")
		case typesutil.IsBasic(result, types.IsString):
			text.WriteString(`"", `)
		case !ssautil.Is[*types.TypeParam](result) && types.AssignableTo(types.Typ[types.UntypedNil], result):
			text.WriteString("nil, ")
		default:
			return "", false
		}
	}
	return text.String(), true
}

// skipsEffects reports whether a return at sleep would skip something other than further attempts, the handling of
// their results, logging and computation.
func skipsEffects(code *model.Code, loop *retryloop.Loop, sleep ssa.Instruction) bool {
	graph := code.Source.Graph
	attempts := make([]ssa.Instruction, len(loop.Attempts))
	for i, attempt := range loop.Attempts {
		attempts[i] = attempt.Instr
	}
	isAttemptResult := func(v ssa.Value) bool {
		instr, ok := v.(ssa.Instruction)
		return ok && slices.Contains(attempts, instr)
	}
	for instr := range ssautil.Instructions(sleep.Parent()) {
		if instr == sleep || !graph.Precedes(sleep, instr) || isHarmlessToSkip(code, instr) {
			continue
		}
		// A call that works on a result belongs to a later attempt, unless the last attempt can still be waiting for it.
		call, isCall := instr.(*ssa.Call)
		belongsToLaterAttempt := isCall && code.Values.AnyInBackwardSlice(call, isAttemptResult) && !reachesAvoiding(graph, sleep, instr, attempts)
		buildsRequest := isCall && loop.Contains(call.Block()) && slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
			return code.Values.AnyInBackwardSlice(attempt.Instr.Value(), func(v ssa.Value) bool { return v == ssa.Value(call) })
		})
		if !belongsToLaterAttempt && !buildsRequest {
			return true
		}
	}
	return false
}

func isHarmlessToSkip(code *model.Code, instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return ssautil.Is[*ssa.Alloc](code.Values.ComputeAccessPath(instr.Addr).Root)
	case *ssa.Send, *ssa.Go, *ssa.MapUpdate, *ssa.Select:
		return false
	case *ssa.UnOp:
		return !ssautil.IsReceive(instr)
	case *ssa.Call:
		if name := ssautil.GetBuiltinName(instr.Common()); name != "" {
			return name != "close" && name != "delete" && name != "clear"
		}
		symbol := code.Callees.FindCallee(instr.Common())
		isComputation := symbol != nil && symbol.Body == nil && !symbol.Effects.Has(^(catalog.Pure | catalog.Telemetry | catalog.UsesClock | catalog.ChecksCancellation))
		return isComputation && !catalog.IsSynchronizationPackage(typesutil.GetPackagePath(symbol.Func)) && !catalog.ReleaseName.MatchString(symbol.Func.Name())
	}
	return true
}

// reachesAvoiding reports whether a path leads from start to target without executing any of avoided.
func reachesAvoiding(graph *ssautil.Graph, start, target ssa.Instruction, avoided []ssa.Instruction) bool {
	isVisited := map[*ssa.BasicBlock]bool{}
	var search func(block *ssa.BasicBlock, startIndex int) bool
	search = func(block *ssa.BasicBlock, startIndex int) bool {
		for _, instr := range block.Instrs[startIndex:] {
			if isAvoided := slices.Contains(avoided, instr); isAvoided || instr == target {
				return !isAvoided
			}
		}
		return slices.ContainsFunc(block.Succs, func(successor *ssa.BasicBlock) bool {
			wasVisited := isVisited[successor]
			isVisited[successor] = true
			return !wasVisited && search(successor, 0)
		})
	}
	return search(start.Block(), graph.FindIndex(start)+1)
}
