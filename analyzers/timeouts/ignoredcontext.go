package timeouts

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/analyzers/timeouts/internal/contextfix"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-GO-1",
	OffersFix: true,
	Severity:  rule.Error,
	Summary:   "An outbound call uses the context that carries its timeout.",
	Rationale: "In Go a timeout acts only through the context. A call that uses the outer context, or none, " +
		"continues after the timeout has expired, while the code looks protected. `-fix` passes the right context " +
		"where enforcing the timeout is the only effect.",
	Exceptions:  "A child of that context, and a timeout that another operation uses.",
	Limitations: "Contexts that are stored in fields or come from unknown functions.",
	Bad: `
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.Call(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req)
	})
}`,
	Good: `
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.Call(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Inspect: inspectIgnoredContexts,
})

func inspectIgnoredContexts(pass *rule.Pass, code *model.Code) {
	for _, call := range code.IgnoredContexts {
		var fix *analysis.SuggestedFix
		if file := code.Source.FindFile(call.Pos); file != nil {
			fix = contextfix.Suggest(code.Source.Pass.TypesInfo, file.File, call.Pos)
		}
		message := fmt.Sprintf("%s does not use the context on which %s sets its timeout, so the timeout cannot cancel it; "+
			"pass that context to the request", call.Callee, call.Source)
		pass.Report(rule.Finding{Range: call.Range, Message: message, Fix: fix})
	}
}
