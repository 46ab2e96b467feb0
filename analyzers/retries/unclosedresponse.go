package retries

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/analyzers/retries/internal/retryfix"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-GO-13",
	OffersFix: true,
	Severity:  rule.Error,
	Summary:   "A retry closes each response before the next attempt.",
	Rationale: "A response holds its connection until its body is closed or read to the end. A retry that drops a " +
		"429 or 5xx response leaks one connection for each attempt, just when the system is failing. Close the " +
		"body before the next attempt. `-fix` does that where the error is tested directly after the call, and " +
		"the dropped response is used only for its status and headers.",
	Exceptions: "A close that is deferred on every path to the next attempt. A body that is read, and a response that " +
		"is stored or passed to unknown code. HEAD requests, and clients that buffer the body.",
	Limitations: "A body that is read in part and not closed. Responses that an interface other than `Do`, or a " +
		"hand-written function of another package, returns. The callbacks of retry libraries.",
	Bad: `
func fetch(client *http.Client, url string, attempts int, delay time.Duration) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := client.Get(url)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode < 500 || attempt >= attempts {
			return resp, nil
		}
		time.Sleep(delay << attempt)
	}
}`,
	Good: `
func fetch(client *http.Client, url string, attempts int, delay time.Duration) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := client.Get(url)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode < 500 || attempt >= attempts {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(delay << attempt)
	}
}`,
	Inspect: inspectUnclosedResponses,
})

// statusesWithBody are the statuses that a retry may repeat, and whose responses have a body.
var statusesWithBody = slices.Concat(simulate.ServerErrorStatuses,
	[]int64{simulate.StatusTooManyRequests, simulate.StatusUnauthorized, simulate.StatusNotFound})

func inspectUnclosedResponses(pass *rule.Pass, code *model.Code) {
	for _, loop := range listRetryLoops(code) {
		for _, attempt := range loop.Attempts {
			if !returnsOpenResponse(code, attempt, maxHelperDepth) {
				continue
			}
			if status, isLeaked := findLeakedStatus(code, loop, attempt); isLeaked {
				at := code.Source.FindRange(attempt.Instr)
				reportWithFix(pass, at, retryfix.SuggestClose(code, attempt.Instr),
					"retry in %s drops a response with status %d without closing its body, so each such attempt leaks a connection; "+
						"close the body before the next attempt", at.In, status)
			}
		}
	}
}

// returnsOpenResponse reports whether call returns the response of an outbound call, with a body that nothing has used.
func returnsOpenResponse(code *model.Code, call *callee.CallSite, depth int) bool {
	results := call.Instr.Common().Signature().Results()
	if results.Len() != 2 || !typesutil.IsResponse(results.At(0).Type()) || !ssautil.Is[*ssa.Call](call.Instr) {
		return false
	}
	mayHaveNoOpenBody := slices.ContainsFunc(call.Effects, func(effect *summary.Effect) bool {
		// A first-party transport may replace the body by a buffer.
		return effect.Kind == summary.OutboundCall &&
			(code.Policies.GetTransportChain(effect.Call).EffectSet.Has(catalog.Unknown) || code.Requests.GetRequest(effect.Call).Method == "HEAD")
	})
	if symbol := code.Callees.FindCallee(call.Instr.Common()); mayHaveNoOpenBody || symbol != nil && symbol.IsOutbound() {
		return !mayHaveNoOpenBody
	}
	return depth > 0 && slices.ContainsFunc(listLocalTargets(code, call.Instr), func(helper *source.FuncInfo) bool {
		return !mayReleaseResponse(code, helper.SSA, depth) &&
			slices.ContainsFunc(code.ListCallSites(helper), func(inner *callee.CallSite) bool { return returnsOpenResponse(code, inner, depth-1) })
	})
}

// listLocalTargets lists the functions of this package that call runs, statically or as a function value.
func listLocalTargets(code *model.Code, call ssa.CallInstruction) []*source.FuncInfo {
	if helper := findLocalCallee(code, call); helper != nil {
		return []*source.FuncInfo{code.Source.GetFunc(helper)}
	}
	if call.Common().IsInvoke() {
		return nil
	}
	targets := term.Map(code.Values.Terms.ResolveAlternatives(code.Values.Evaluate(call.Common().Value)), code.Source.FindBody)
	return slices.DeleteFunc(targets, func(target *source.FuncInfo) bool { return !target.IsLocal() })
}

// findLeakedStatus returns a status after which loop reaches attempt again with no instruction that may release the response.
func findLeakedStatus(code *model.Code, loop *retryloop.Loop, attempt *callee.CallSite) (status int64, ok bool) {
	var releases []ssa.Instruction
	for instr := range walkLoop(loop) {
		if instr != attempt.Instr && isPossibleRelease(code, instr, maxHelperDepth) {
			releases = append(releases, instr)
		}
	}
	// The simulation does not know that a close which only the last attempt skips precedes every repetition.
	if slices.ContainsFunc(releases, func(release ssa.Instruction) bool { return dependsOnCounter(code, loop, release) }) {
		return 0, false
	}
	for _, status := range statusesWithBody {
		input := simulate.Input{Status: status}
		if code.Simulator.SimulateLoopAvoiding(loop.Loop, attempt.Instr, input, releases).RepeatsCall && isResponseReturned(code, attempt, input) {
			return status, true
		}
	}
	return 0, false
}

// isResponseReturned reports whether attempt returns its response for input. A helper that returns an error instead may drop it itself.
func isResponseReturned(code *model.Code, attempt *callee.CallSite, input simulate.Input) bool {
	return !slices.ContainsFunc(listLocalTargets(code, attempt.Instr), func(helper *source.FuncInfo) bool {
		return code.Simulator.SimulateResult(helper, input) != summary.NilValue
	})
}

func dependsOnCounter(code *model.Code, loop *retryloop.Loop, instr ssa.Instruction) bool {
	return slices.ContainsFunc(ssautil.ListConditions(instr.Block()), func(condition ssautil.Condition) bool {
		staysInLoop := loop.Contains(condition.Block.Succs[0]) && loop.Contains(condition.Block.Succs[1])
		return staysInLoop && code.Loops.IsCountedExit(loop, condition)
	})
}

// isPossibleRelease reports whether instr uses the body of a response, or hands the response to code that may.
func isPossibleRelease(code *model.Code, instr ssa.Instruction, depth int) bool {
	isResponse := func(v ssa.Value) bool {
		return typesutil.IsResponse(v.Type()) || typesutil.IsResponse(typesutil.Deref(v.Type()))
	}
	switch instr := instr.(type) {
	case *ssa.FieldAddr:
		return isResponse(instr.X) && typesutil.IsReader(typesutil.Deref(instr.Type()))
	case *ssa.Store:
		return isResponse(instr.Val) && !ssautil.Is[*ssa.Alloc](instr.Addr) && !ssautil.Is[*ssa.FreeVar](instr.Addr)
	case *ssa.MakeClosure:
		return slices.ContainsFunc(instr.Bindings, isResponse)
	case *ssa.MakeInterface:
		return isResponse(instr.X)
	case *ssa.Send:
		return isResponse(instr.X)
	case ssa.CallInstruction:
		if helper := findLocalCallee(code, instr); helper != nil && depth > 0 && slices.ContainsFunc(instr.Common().Args, isResponse) {
			return mayReleaseResponse(code, helper, depth-1)
		}
		// A closure may have captured the variable before the loop, and canceling the request's context closes its connection.
		isDynamic := !instr.Common().IsInvoke() && code.Callees.FindCallee(instr.Common()) == nil && ssautil.GetBuiltinName(instr.Common()) == ""
		closure, isClosure := instr.Common().Value.(*ssa.MakeClosure)
		isCancel := typesutil.IsNamed(instr.Common().Value.Type(), "context", "CancelFunc")
		return slices.ContainsFunc(instr.Common().Args, isResponse) || isDynamic && (isCancel || isClosure && slices.ContainsFunc(closure.Bindings, isResponse))
	}
	return false
}

func mayReleaseResponse(code *model.Code, fn *ssa.Function, depth int) bool {
	for instr := range ssautil.Instructions(fn) {
		if isPossibleRelease(code, instr, depth) {
			return true
		}
	}
	return false
}
