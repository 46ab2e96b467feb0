package whereprot

import (
	"fmt"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-WHERE-3",
	Summary: "An in-memory retry is short: at most 5 attempts and 30 seconds.",
	Rationale: "A retry that runs for minutes holds memory, blocks its caller, and is lost at the next restart. " +
		"Several libraries do this by default: retry-go makes 10 attempts, and cenkalti/backoff retries for 15 " +
		"minutes. An operation that must outlast an outage, and any retry that a scheduled job sets up, belongs in a " +
		"durable queue such as `runtime/taskqueue`.",
	Exceptions: "A limit or deadline from configuration, also one that ends the loop through `ctx.Done()`. A constant " +
		"deadline of 30 seconds or less, polling, waiting at start-up, and a job that calls an adapter with its own " +
		"short retry.",
	Limitations: "The values of limits that come from configuration. A deadline that a caller in another module sets.",
	Bad: `
func Rates(client *http.Client, url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return client.Get(url) })
}`,
	Good: `
// The policy's RETRY__MAX_ATTEMPTS is at most 5. With retry-go, pass retry.Attempts.
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Check: checkLongRetries,
})

// The limits of an in-memory retry.
const (
	maxAttempts = 5
	maxWait     = float64(30 * time.Second)
)

func checkLongRetries(pass *rule.Pass) {
	for _, region := range pass.Regions {
		retry := region.FindPolicy(catalog.Retry)
		if retry == nil || region.IsPolling || !slices.ContainsFunc(region.Calls, func(call callpath.OutboundCall) bool { return !call.IsProbe }) {
			continue
		}
		defect := describeExceededLimit(retry.RetryConfig, region.Deadline)
		switch {
		case region.IsInJob:
			defect = "belongs to a scheduled job"
		case retry.Attempts.IsUnlimited() && region.IsLinked && region.HasUntracedContext:
			// A deadline that the linker could not trace may be the limit.
			continue
		case defect == "", region.In.RunsAtStartup && !region.IsComposed:
			continue
		}
		// The callers of one helper may pass different limits.
		extent := new(rule.Extent).AddMeasure("attempts", retry.Attempts)
		if retry.Attempts.IsUnlimited() {
			extent.AddDuration("duration", retry.MaxElapsed)
		} else {
			extent.AddDuration("total delay", retry.TotalDelay)
		}
		pass.WithCause(pass.FormatPolicyCause(region.Range, retry.Origin), defect).WithExtent(extent).ReportLinkedf(region.Range, &region.Linkage,
			"in-memory retry in %s %s, so it holds resources during an outage and is lost on restart; "+
				"limit it to 5 attempts and 30s, and move longer retries to a task queue", region.In, defect)
	}
}

// describeExceededLimit says how retry, under an overall deadline, exceeds the limits, or returns "".
func describeExceededLimit(retry policy.RetryConfig, deadline policy.Quantity) string {
	for _, limit := range []policy.Quantity{retry.MaxElapsed, deadline} {
		if isShort := limit.IsConstant() && limit.Value <= maxWait; isShort || limit.IsConfigured() {
			return ""
		}
	}
	switch {
	case retry.Attempts.IsUnlimited() && retry.MaxElapsed.IsConstant():
		return "can run for " + rule.FormatDuration(retry.MaxElapsed)
	case retry.Attempts.IsUnlimited():
		return "has no limit"
	case retry.Attempts.IsConstant() && retry.Attempts.Value > maxAttempts:
		return fmt.Sprintf("makes up to %.0f attempts", retry.Attempts.Value)
	case retry.TotalDelay.IsConstant() && retry.TotalDelay.Value > maxWait:
		return "can wait " + rule.FormatDuration(retry.TotalDelay)
	}
	return ""
}
