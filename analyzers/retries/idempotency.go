package retries

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-RE-X1",
	Severity: rule.Error,
	Summary:  "A retried POST or PATCH carries one idempotency key.",
	Rationale: "A timeout does not indicate whether the provider processed the request. Sending the request again " +
		"without a key, or with a new one, charges or creates twice. Generate the key once, or derive it from the " +
		"inputs. If the request is idempotent, declare that with `//reslint:idempotent` on the function that sends " +
		"it.",
	Exceptions: "GET, HEAD, PUT and DELETE. A key that is set once, as a header, a generated parameter, a request " +
		"editor or a body field. A method that is not known. A retry that repeats only 429 or 401, after which " +
		"the request has had no effect, or whose predicate excludes the method on transport errors too. An SDK " +
		"that itself retries without a key.",
	Limitations: "Whether the provider honours the key. An SDK's operation whose method is not constant in its " +
		"source. A POST with no key in a function that sets a key on another request.",
	Bad: `
func Charge(client *http.Client, url string, order []byte) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) {
		return client.Post(url, "application/json", bytes.NewReader(order))
	})
}`,
	Good: `
func Charge(ctx context.Context, policy *resilience.Policy, client *http.Client, url, orderID string, order []byte) (*http.Response, error) {
	return resilience.CallIdempotent(ctx, policy, func(ctx context.Context) (*http.Response, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(order))
		if err != nil {
			return nil, err
		}
		req.Header.Set("Idempotency-Key", orderID)
		return client.Do(req)
	})
}`,
	Check: checkIdempotencyKeys,

	LocationNoun: "call",
})

func checkIdempotencyKeys(pass *rule.Pass) {
	for _, call := range pass.RetriedCalls {
		switch {
		case !catalog.IsNonIdempotentMethod(call.Method), repeatsOnlyRejections(pass, call):
		case call.HasFreshKey:
			pass.WithCause(pass.FormatPolicyCause(call.Range, call.Origin)).WithExtent(computeRetriedExtent(pass, call)).ReportLinkedf(call.Range, call.Linkage,
				"%s retries a %s with a new idempotency key in each attempt, so a lost response makes it take effect twice; "+
					"generate the key once, outside the retry", call.In, call.Method)
		case call.HasKey == summary.No:
			action := "retries a " + call.Method
			if call.IsInClient {
				action = "sends a " + call.Method + " through a retrying client"
			}
			pass.WithCause(pass.FormatPolicyCause(call.Range, call.Origin)).WithExtent(computeRetriedExtent(pass, call)).ReportLinkedf(call.Range, call.Linkage,
				"%s %s with no idempotency key, so a lost response makes it take effect twice; "+
					"set one Idempotency-Key for all attempts, or do not retry it", call.In, action)
		}
	}
}

// repeatsOnlyRejections reports whether call is sent again only after the server has refused to process it.
func repeatsOnlyRejections(pass *rule.Pass, call *callpath.RetriedCall) bool {
	// Only the region of a library's retry knows what its callback returns.
	return call.RepeatsOnlyRejections || slices.ContainsFunc(pass.Regions, func(region *callpath.Region) bool {
		isOnlyRetry := !slices.ContainsFunc(region.ListInnerPolicies(), func(inner []*policy.Policy) bool { return countRetries(inner) > 0 })
		return region.Pos == call.Pos && region.RepeatsOnlyRejections && isOnlyRetry
	})
}

// computeRetriedExtent returns the attempts of the retry around retried, and the operations that reach its function.
func computeRetriedExtent(pass *rule.Pass, retried *callpath.RetriedCall) *rule.Extent {
	extent := new(rule.Extent)
	for _, region := range pass.Regions {
		if region.Pos == retried.Pos {
			extent.AddMeasure("attempts", policy.CountAttempts(region.Policies))
		}
	}
	for _, call := range pass.Calls {
		if retried.In.Encloses(call.In) {
			extent.Operations = append(extent.Operations, call.ListOperations(func(callpath.Operation) bool { return true })...)
		}
	}
	return extent
}
