package retries

import (
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-4",
	Severity: rule.Error,
	Summary:  "A stateful back-off is created for each call.",
	Rationale: "A back-off such as `ExponentialBackOff` holds the state of one retry sequence. In a field or a " +
		"package variable, concurrent calls race on it, reset one another's delays and consume one another's " +
		"attempts. Store a factory function instead.",
	Exceptions:  "A factory that creates one for each call, a copy by value, and stateless back-offs.",
	Limitations: "Whether the calls are in fact concurrent.",
	Bad: `
var policy = backoff.NewExponentialBackOff()

func Run(work func() error) error { return backoff.Retry(work, policy) }`,
	Good: `
func Run(work func() error) error { return backoff.Retry(work, backoff.NewExponentialBackOff()) }`,
	Check: checkSharedBackoffs,
})

func checkSharedBackoffs(pass *rule.Pass) {
	for _, region := range pass.Regions {
		retry := region.FindPolicy(catalog.Retry)
		if retry == nil || retry.SharedBackoff == "" || region.In.RunsAtStartup {
			continue
		}
		if choosesBackoff := region.IsDirect || retry.IsBackoffInjected; choosesBackoff {
			pass.WithCause(pass.Path, retry.SharedBackoff).ReportLinkedf(region.Range, &region.Linkage, "retry in %s uses the stateful back-off in %s, which concurrent calls race on; create one for each call",
				region.In, retry.SharedBackoff)
		}
	}
}
