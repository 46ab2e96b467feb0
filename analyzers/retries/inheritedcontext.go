package retries

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/analyzers/retries/internal/retryfix"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-GO-16",
	OffersFix: true,
	Severity:  rule.Error,
	Summary:   "Each attempt derives its timeout from the caller's context.",
	Rationale: "`ctx, cancel = context.WithTimeout(ctx, d)` in a retry makes each context a child of the previous " +
		"one. A child inherits the earlier deadline and its cancellation, so once the first attempt has timed out " +
		"or been canceled, every later one fails at once. Give each attempt its own variable. `-fix` does that " +
		"where the loop is counted and nothing else uses the overwritten context.",
	Exceptions:  "A new variable for each attempt, and a timeout that is derived once for all attempts.",
	Limitations: "A context that a helper derives, or that reaches the next attempt through another package.",
	Bad: `
func Retry(ctx context.Context, attempts int, timeout time.Duration, send func(context.Context) error) (err error) {
	for range attempts {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		err = send(ctx)
		cancel()
		if err == nil {
			break
		}
	}
	return err
}`,
	Good: `
func Retry(ctx context.Context, attempts int, timeout time.Duration, send func(context.Context) error) (err error) {
	for range attempts {
		attemptCtx, cancel := context.WithTimeout(ctx, timeout)
		err = send(attemptCtx)
		cancel()
		if err == nil {
			break
		}
	}
	return err
}`,
	Inspect: inspectInheritedContexts,
})

func inspectInheritedContexts(pass *rule.Pass, code *model.Code) {
	for _, loop := range listRetryLoops(code) {
		for _, call := range loop.Calls {
			// A derivation that some attempts skip may run only once.
			precedesAttempt := slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
				return code.Source.Graph.Dominates(call.Instr, attempt.Instr)
			})
			if precedesAttempt {
				reportInheritedContext(pass, attemptBody{code, loop, call.Instr.Parent()}, call.Instr)
			}
		}
	}
	for _, scope := range code.ListScopes() {
		if scope.Callback == nil || !scope.Frames.HasPolicy(catalog.Retry) {
			continue
		}
		if callback := code.Source.FindBody(scope.Callback); callback.IsLocal() {
			for _, call := range code.ListCallSites(callback) {
				if code.Source.Graph.IsOnMainPath(call.Instr) {
					reportInheritedContext(pass, attemptBody{code: code, fn: callback.SSA}, call.Instr)
				}
			}
		}
	}
}

func reportInheritedContext(pass *rule.Pass, body attemptBody, call ssa.CallInstruction) {
	spec := findSpec(body.code, call)
	if !spec.Is(catalog.DerivesContext) || spec.Policy != catalog.Timeout || call.Value() == nil {
		return
	}
	if !body.derivesFrom(call.Common().Args[0], call.Value(), map[ssa.Value]bool{}) {
		return
	}
	at := body.code.Source.FindRange(call)
	reportWithFix(pass, at, retryfix.SuggestAttemptContext(body.code, body.loop, call),
		"retry in %s derives each attempt's timeout from the previous attempt's context, so once that has expired or been canceled, "+
			"every later attempt fails at once; derive it from the caller's context, into a new variable", at.In)
}

// attemptBody is the code that each attempt runs: loop or, if that is nil, the whole callback fn.
type attemptBody struct {
	code *model.Code
	loop *retryloop.Loop
	fn   *ssa.Function
}

func (b attemptBody) contains(instr ssa.Instruction) bool {
	return instr.Parent() == b.fn && (b.loop == nil || b.loop.Contains(instr.Block()))
}

// derivesFrom reports whether v, a context or a request, is or inherits from the result of derivation.
func (b attemptBody) derivesFrom(v ssa.Value, derivation *ssa.Call, isVisited map[ssa.Value]bool) bool {
	if v == ssa.Value(derivation) {
		return true
	}
	if isVisited[v] {
		return false
	}
	isVisited[v] = true
	return slices.ContainsFunc(b.listParents(v), func(parent ssa.Value) bool { return b.derivesFrom(parent, derivation, isVisited) })
}

// listParents lists the values, in this attempt or the previous one, whose deadline v has.
func (b attemptBody) listParents(v ssa.Value) []ssa.Value {
	if b.loop != nil {
		if _, next := b.loop.ListIncoming(v); len(next) > 0 {
			return next
		}
	}
	if instr, ok := v.(ssa.Instruction); !ok || !b.contains(instr) {
		return nil
	}
	switch v := v.(type) {
	case *ssa.Phi:
		return v.Edges
	case *ssa.Extract:
		return []ssa.Value{v.Tuple}
	case *ssa.UnOp:
		return b.findReachingValue(v)
	case *ssa.Call:
		switch spec := findSpec(b.code, v); {
		case spec == nil:
		case spec.Index(catalog.Context) >= 0 && !spec.Is(catalog.OutboundCall):
			return []ssa.Value{ssautil.ListArguments(v.Common())[spec.Index(catalog.Context)]}
		case typesutil.IsContext(v.Type()) && len(v.Call.Args) == 1 && typesutil.IsRequest(v.Call.Args[0].Type()):
			return v.Call.Args
		}
	}
	return nil
}

// findReachingValue returns what load reads, if an attempt stores it: earlier in this attempt, or else last in the previous one.
func (b attemptBody) findReachingValue(load *ssa.UnOp) []ssa.Value {
	path, graph := b.code.Values.ComputeAccessPath(load.X), b.code.Source.Graph
	writes := slices.DeleteFunc(slices.Clone(b.code.Values.ListWrites(path.Root)), func(write *valueflow.Write) bool {
		return write.Value == nil || !b.contains(write.Instr) || !slices.Equal(write.Fields, path.Fields)
	})
	earlier := slices.DeleteFunc(slices.Clone(writes), func(write *valueflow.Write) bool { return !graph.Dominates(write.Instr, load) })
	definition, _ := path.Root.(ssa.Instruction)
	_, isParam := path.Root.(*ssa.Parameter)
	// A variable that the attempt creates or receives holds nothing of the previous attempt.
	isPerAttempt := definition != nil && b.contains(definition) || isParam && b.loop == nil && path.Root.Parent() == b.fn
	if len(earlier) > 0 || isPerAttempt {
		writes = earlier
	}
	if len(writes) == 0 {
		return nil
	}
	return []ssa.Value{slices.MaxFunc(writes, func(x, y *valueflow.Write) int { return graph.Compare(x.Instr, y.Instr) }).Value}
}
