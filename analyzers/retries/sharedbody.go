package retries

import (
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-3",
	Severity: rule.Error,
	Summary:  "Each attempt sends a new request body.",
	Rationale: "A body is a reader, and the first attempt drains it. Later attempts send an empty body, or fail on " +
		"the content length, so the retry never succeeds. Build the reader in each attempt, rewind it, or take it " +
		"from `GetBody`.",
	Exceptions: "A body that is rebuilt, rewound or taken from `GetBody` in each attempt, and libraries that buffer " +
		"the body themselves.",
	Limitations: "A request that another package passes as a parameter, unless the retry is in a `RoundTripper`.",
	Bad: `
func Save(client *http.Client, url string, body io.Reader) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return client.Post(url, "text/plain", body) })
}`,
	Good: `
func Save(ctx context.Context, policy *resilience.Policy, client *http.Client, url string, body []byte) (*http.Response, error) {
	return resilience.CallIdempotent(ctx, policy, func(ctx context.Context) (*http.Response, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodPut, url, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		return client.Do(req)
	})
}`,
	Check: checkSharedBodies,
})

func checkSharedBodies(pass *rule.Pass) {
	for _, call := range pass.RetriedCalls {
		if call.SharesBody {
			pass.WithCause(pass.FormatPolicyCause(call.Range, call.Origin)).ReportLinkedf(call.Range, call.Linkage,
				"the attempts of the retry in %s share one request body, so all but the first send an empty body; "+
					"build or rewind the body in each attempt", call.In)
		}
	}
}
