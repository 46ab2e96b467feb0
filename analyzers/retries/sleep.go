package retries

import (
	"go/token"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/analyzers/retries/internal/retryfix"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-GO-9",
	OffersFix: true,
	Severity:  rule.Error,
	Summary:   "The delay between attempts ends when the caller's context is canceled.",
	Rationale: "`time.Sleep` ignores the context. After the caller has disconnected or its deadline has passed, the " +
		"retry still holds its goroutine through every remaining delay, and delays a shutdown. Wait in a `select` " +
		"on `ctx.Done()` and a timer, and return when the context is done. `-fix` does that where the function " +
		"has a context parameter, returns an error, and has no clean-up that an early return would skip.",
	Exceptions: "Attempts with no context, or one from `context.Background`. Constant delays of 100 ms or less, or " +
		"of 1 s or less if cancellation ends the loop.",
	Limitations: "A sleep behind an interface, a function value or a function of another package.",
	Bad: `
func Retry(ctx context.Context, attempts int, delay time.Duration, send func(context.Context) error) error {
	for attempt := 1; ; attempt++ {
		if err := send(ctx); err == nil || attempt >= attempts {
			return err
		}
		time.Sleep(delay << attempt)
	}
}`,
	Good: `
func Retry(ctx context.Context, attempts int, delay time.Duration, send func(context.Context) error) error {
	for attempt := 1; ; attempt++ {
		if err := send(ctx); err == nil || attempt >= attempts {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(delay << attempt):
		}
	}
}`,
	Inspect: inspectSleeps,
})

// The longest delays that need not be cancelable: in any retry, and in one that makes no attempt after a cancellation.
const (
	maxRepeatedDelay = float64(100 * time.Millisecond)
	maxSingleDelay   = float64(time.Second)
)

func inspectSleeps(pass *rule.Pass, code *model.Code) {
	for _, loop := range listRetryLoops(code) {
		if !slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool { return usesCallerContext(code, attempt) }) {
			continue
		}
		for _, call := range loop.Calls {
			duration, isSleep := matchSleep(code, call.Instr)
			if !isSleep && !slices.Contains(loop.Attempts, call) && !call.EffectSet.Has(catalog.Outbound) {
				duration, isSleep = matchSleepHelper(code, call.Instr, map[*ssa.Function]bool{})
			}
			if !isSleep || isShortDelay(code, loop, duration) {
				continue
			}
			at := code.Source.FindRange(call.Instr)
			reportWithFix(pass, at, retryfix.SuggestCancelableSleep(code, loop, call.Instr),
				"retry in %s sleeps without watching its context, so it keeps running after the caller has canceled; "+
					"wait in a select on ctx.Done() and a timer, and return when the context is done", at.In)
		}
	}
}

// matchSleep returns the duration of instr if it is a sleep, or creates a timer channel that is received from outside a select.
func matchSleep(code *model.Code, instr ssa.Instruction) (duration ssa.Value, ok bool) {
	call, isCall := instr.(*ssa.Call)
	if !isCall || !findSpec(code, call).Is(catalog.Sleeps) || len(call.Call.Args) != 1 {
		return nil, false
	}
	isReceived := slices.ContainsFunc(ssautil.ListReferrers(call), func(user ssa.Instruction) bool {
		receive, ok := user.(*ssa.UnOp)
		return ok && receive.Op == token.ARROW
	})
	return call.Call.Args[0], isReceived || call.Common().Signature().Results().Len() == 0
}

// matchSleepHelper is matchSleep for the call of a local function, which may sleep in a further one that is not in isVisited.
// A duration that is its parameter is replaced by the argument.
func matchSleepHelper(code *model.Code, call ssa.CallInstruction, isVisited map[*ssa.Function]bool) (duration ssa.Value, ok bool) {
	helper := findLocalCallee(code, call)
	// A helper that receives the context may sleep in short steps, or only if the context cannot be canceled.
	if helper == nil || isVisited[helper] || !ssautil.Is[*ssa.Call](call) || typesutil.HasParam(helper.Signature, typesutil.IsContext) {
		return nil, false
	}
	isVisited[helper] = true
	for _, inner := range code.ListCallSites(code.Source.GetFunc(helper)) {
		duration, ok = matchSleep(code, inner.Instr)
		if !ok && inner.EffectSet.Has(catalog.Waits) {
			duration, ok = matchSleepHelper(code, inner.Instr, isVisited)
		}
		if ok {
			if param, isParam := duration.(*ssa.Parameter); isParam {
				duration = call.Common().Args[slices.Index(helper.Params, param)]
			}
			return duration, true
		}
	}
	return nil, false
}

// usesCallerContext reports whether attempt runs with a context that the caller of the retry can cancel.
func usesCallerContext(code *model.Code, attempt *callee.CallSite) bool {
	var contexts []*term.Term
	for _, effect := range attempt.Effects {
		if effect.Kind == summary.OutboundCall {
			contexts = append(contexts, code.Requests.GetRequest(effect.Call).Context)
		}
	}
	if !attempt.Has(summary.OutboundCall) {
		for _, arg := range attempt.Instr.Common().Args {
			if typesutil.IsContext(arg.Type()) {
				contexts = append(contexts, code.Values.Evaluate(arg))
			}
		}
	}
	return slices.ContainsFunc(contexts, func(ctx *term.Term) bool {
		chain := code.Requests.ComputeContextChain(ctx)
		return !chain.IsRootedAtBackground && !chain.IsIncomplete && !isAlwaysBackground(code, ctx)
	})
}

// isAlwaysBackground reports whether all callers supply ctx, or the request that stands for it, from a root context.
func isAlwaysBackground(code *model.Code, ctx *term.Term) bool {
	for ctx.Spec().Is(catalog.DerivesContext) {
		ctx = ctx.Arg(0)
	}
	return !slices.ContainsFunc(code.Values.Terms.ResolveAlternatives(ctx), func(supplied *term.Term) bool {
		if options := code.Requests.ReadOptions(supplied); options.Values[catalog.URL] != nil && options.Unresolved == nil {
			supplied = options.Values[catalog.Context]
		}
		return !code.Requests.ComputeContextChain(supplied).IsRootedAtBackground
	})
}

func isShortDelay(code *model.Code, loop *retryloop.Loop, duration ssa.Value) bool {
	longest, isConstant := code.Loops.ComputeMaxDelay(loop, duration)
	if !isConstant {
		return false
	}
	repeatsAfterCancellation := slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
		canceled := simulate.Input{Status: simulate.StatusOK, Failure: summary.CanceledError, IsTransportError: true}
		return code.Simulator.SimulateLoop(loop.Loop, attempt.Instr, canceled).RepeatsCall
	})
	return longest <= maxRepeatedDelay || longest <= maxSingleDelay && !repeatsAfterCancellation
}
