package timeouts

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/construction"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-TO-X2",
	Summary: "A client's timeouts nest: connect, then read, then total.",
	Rationale: "A longer inner timeout can never expire, so changing it has no effect, and a slow connection is " +
		"reported as a slow response.",
	Exceptions: "Values that are unset or not constants, and a total that the package overwrites. A transport that " +
		"clients with different totals share, or that is a variable of another package, is not compared with the " +
		"total.",
	Limitations: "Values that come from configuration; `resilience.Load` checks those at start-up.",
	Bad: `
var client = &http.Client{
	Timeout:   5 * time.Second,
	Transport: &http.Transport{ResponseHeaderTimeout: 10 * time.Second},
}`,
	Good: `
func NewClient(read, total time.Duration) (*http.Client, error) {
	if read >= total {
		return nil, fmt.Errorf("the read timeout %s must be below the total timeout %s", read, total)
	}
	return &http.Client{Timeout: total, Transport: &http.Transport{ResponseHeaderTimeout: read}}, nil
}`,
	Inspect: inspectTimeoutOrder,
})

func inspectTimeoutOrder(pass *rule.Pass, code *model.Code) {
	names := []string{"connect", "read", "total"}
	for _, client := range code.Provenance.Clients {
		timeouts := []policy.Quantity{client.ConnectTimeout, client.ReadTimeout, client.TotalTimeout}
		if sharesTransport(client, code.Provenance.Clients) {
			// The transport's timeouts are upper bounds for the client with the longest total.
			timeouts = timeouts[:len(timeouts)-1]
		}
		for i, inner := range timeouts {
			for j := i + 1; j < len(timeouts); j++ {
				// A zero timeout is disabled.
				if outer := timeouts[j]; inner.IsConstant() && outer.Value > 0 && outer.IsTighterThan(inner) {
					pass.Reportf(client.Range, "the client's %s timeout (%s) exceeds its %s timeout (%s), so it is not the effective limit; "+
						"keep connect < read < total", names[i], rule.FormatDuration(inner), names[j], rule.FormatDuration(outer))
				}
			}
		}
	}
}

// sharesTransport reports whether a client with another total timeout may use the transport of client.
func sharesTransport(client *construction.Client, clients []*construction.Client) bool {
	return client.HasImportedTransport || client.Transport != nil && slices.ContainsFunc(clients, func(other *construction.Client) bool {
		return other.Transport == client.Transport && other.TotalTimeout != client.TotalTimeout
	})
}
