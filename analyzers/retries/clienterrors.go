package retries

import (
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-RE-X2",
	Summary: "A retry does not repeat 4xx responses.",
	Rationale: "A 400 or a 404 is a permanent error, and the next attempt gets the same response. Retrying it " +
		"multiplies the load and delays the caller's error. Mark such errors permanent, or give the retry a " +
		"predicate.",
	Exceptions: "408 and 429, errors marked permanent, a predicate that rejects status 400 or cannot be evaluated, " +
		"polling, and waiting for a system to become ready.",
	Limitations: "A retry that excludes 400 and repeats other 4xx responses. Predicates of other packages.",
	Bad: `
func Ping(client *http.Client, url string) error {
	return retry.Do(func() error {
		resp, err := client.Head(url)
		if err == nil && resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		return err
	})
}`,
	Good: `
func Ping(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Check: checkRetriedClientErrors,
})

func checkRetriedClientErrors(pass *rule.Pass) {
	for _, region := range pass.Regions {
		retry := region.FindPolicy(catalog.Retry)
		if retry != nil && len(region.Calls) > 0 && !isWaiting(pass, region) && retriesClientErrors(region, retry) {
			pass.WithCause(pass.FormatPolicyCause(region.Range, retry.Origin)).ReportLinkedf(region.Range, &region.Linkage,
				"retry in %s repeats 4xx responses, which are permanent errors; "+
					"retry only network errors, 5xx, 408 and 429", region.In)
		}
	}
}

func retriesClientErrors(region *callpath.Region, retry *policy.Policy) bool {
	if region.PredicateAcceptsClientErrors {
		return true
	}
	// The ClientErrorResult of a loop already accounts for its exit conditions.
	acceptsEveryError := region.IsLoop || retry.CountsClientErrors == summary.Yes && retry.CountsCancellations == summary.Yes
	switch region.ClientErrorResult {
	case summary.TransientError:
		return acceptsEveryError
	case summary.PlainError:
		return acceptsEveryError && !retry.RetriesMarkedOnly && !retry.ClassifiesErrors
	}
	return retry.RetriesClientErrors
}
