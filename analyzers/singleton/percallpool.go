package singleton

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-ISO-1",
	Severity: rule.Error,
	Summary:  "A transport or gRPC connection is created once, not for each call.",
	Rationale: "The transport owns the connection pool. A new one for each call requires a TCP and TLS handshake " +
		"every time, and leaves idle connections open until they time out. Create it in the adapter's constructor, as " +
		"with `resilience.NewHTTPClient`.",
	Exceptions: "A per-call `http.Client` on a shared transport, a transport with keep-alives off, and the " +
		"exceptions of R-RES-CB-X3.",
	Limitations: "A transport that is passed to code that is not analyzed, or that comes from an interface whose " +
		"implementation another package chooses. An exported function that is in fact called only once.",
	Bad: `
func Fetch(req *http.Request, config *tls.Config) (*http.Response, error) {
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: config}}
	return client.Do(req)
}`,
	Good: `
func NewClient(config *tls.Config) *http.Client {
	return &http.Client{Transport: &http.Transport{TLSClientConfig: config}}
}`,
	Inspect: inspectPerCallPools,
})

func inspectPerCallPools(pass *rule.Pass, code *model.Code) {
	for _, allocation := range code.Escapes.PerCallAllocations {
		if allocation.Kind == catalog.Pool {
			pass.Reportf(allocation.Range, "%s, so no connection is ever reused; %s", describeAllocation(allocation), describeFix(allocation))
		}
	}
}
