package retries

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-GO-17",
	Strict:  true,
	Summary: "A retry of status 429 reads `Retry-After`.",
	Rationale: "A 429 response can say in `Retry-After` when the rate limit resets. An attempt before that time is " +
		"rejected again, uses up the retry, and with some providers extends the penalty. Wait at least as long as " +
		"the header says. The rule is strict because not every provider sends it.",
	Exceptions: "A retry that does not single out 429. One that reads `Retry-After` or a rate limit's reset header, " +
		"also in a helper, or that passes the response to unknown code. A client with a breaker or retry of its own.",
	Limitations: "Retry libraries, and predicates of other packages. Whether the value that is read becomes the delay.",
	Bad: `
func fetch(client *http.Client, url string, attempts int, delay time.Duration) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := client.Get(url)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests || attempt >= attempts {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(delay << attempt)
	}
}`,
	Good: `
func fetch(client *http.Client, url string, attempts int, delay time.Duration) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := client.Get(url)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests || attempt >= attempts {
			return resp, err
		}
		resp.Body.Close()
		wait := delay << attempt
		if requested, err := time.ParseDuration(resp.Header.Get("Retry-After") + "s"); err == nil {
			wait = max(wait, requested)
		}
		time.Sleep(wait)
	}
}`,
	Inspect: inspectRetryAfter,
})

func inspectRetryAfter(pass *rule.Pass, code *model.Code) {
	for _, loop := range listRetryLoops(code) {
		fn := code.Source.GetFunc(loop.Header.Parent())
		if code.Summarize(fn).EffectSet.Has(catalog.ReadsRetryAfter) || passesResponseToUnknownCode(code, loop) {
			continue
		}
		if slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool { return singlesOutRateLimit(code, loop, attempt) }) {
			at := code.Source.FindSiteRange(loop.Site)
			pass.Reportf(at, "retry in %s repeats status 429 without reading Retry-After, so its attempts can come before the rate limit resets; "+
				"wait at least as long as that header says", at.In)
		}
	}
}

// singlesOutRateLimit reports whether loop repeats attempt after status 429, and tells that from other client errors.
func singlesOutRateLimit(code *model.Code, loop *retryloop.Loop, attempt *callee.CallSite) bool {
	// A hand-written transport, or a breaker or retry in the client, may take its own delay from the header.
	isReadByTransport := slices.ContainsFunc(attempt.Effects, func(effect *summary.Effect) bool {
		if effect.Kind != summary.OutboundCall {
			return false
		}
		chain := code.Policies.GetTransportChain(effect.Call)
		return chain.EffectSet.Has(catalog.ReadsRetryAfter) || chain.Frames.HasPolicy(catalog.Retry|catalog.Breaker)
	})
	if isReadByTransport || !code.Loops.MayRepeat(loop, attempt, simulate.StatusTooManyRequests) {
		return false
	}
	if !code.Loops.MayRepeat(loop, attempt, simulate.StatusOtherClientError) {
		return true
	}
	for instr := range walkLoop(loop) {
		if comparison, ok := instr.(*ssa.BinOp); ok && ssautil.IsComparison(comparison.Op) {
			if number, _ := ssautil.GetConstantNumber(comparison.Y); number == simulate.StatusTooManyRequests {
				return true
			}
		}
	}
	return false
}

func passesResponseToUnknownCode(code *model.Code, loop *retryloop.Loop) bool {
	return slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		symbol := code.Callees.FindCallee(call.Instr.Common())
		isKnown := symbol != nil && (symbol.Body != nil || symbol.Effects == catalog.Telemetry)
		return !isKnown && slices.ContainsFunc(call.Instr.Common().Args, func(arg ssa.Value) bool {
			return typesutil.IsResponse(arg.Type()) || typesutil.IsHeader(arg.Type()) && call.EffectSet.Has(catalog.Unknown) && (symbol == nil || !symbol.IsMethod())
		})
	})
}
