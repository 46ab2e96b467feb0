package requestpath

import (
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-HC-X1",
	Summary: "A health check does not call another system on every request.",
	Rationale: "Orchestrators and load balancers probe every few seconds, for every replica. An uncached probe " +
		"turns that into load on the provider, and the provider's slowness into restarts of this service. Serve a " +
		"cached result, as `runtime/health` does.",
	Exceptions:  "A cached result, and a database ping.",
	Limitations: "In code that no `main` reaches, checks behind an interface or in a list of functions from another package.",
	Bad: `
func Routes(mux *http.ServeMux, client *http.Client, partner string) {
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := client.Head(partner); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}`,
	Good: `
func Routes(mux *http.ServeMux, config resilience.Config, client *http.Client, partner string) error {
	check, err := health.NewCheck(config, health.Get(client, partner))
	if err == nil {
		mux.Handle("GET /readyz", health.Handler(check))
	}
	return err
}`,
	Check: checkHealthCalls,

	LocationNoun: "call",
})

func checkHealthCalls(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		if !entry.IsHealth {
			continue
		}
		for _, call := range entry.Calls {
			isOnEveryRequest := !call.Path.Kinds.Context.Has(summary.Detached | summary.Cached | summary.Once)
			if isOnEveryRequest && !call.Path.IsLoopback {
				pass.WithCause(pass.Path, entry.Name).ReportLinkedf(call.Range, &call.Path.Linkage, "health check (%s) calls another system on every request, which adds load to that system and propagates its failures; "+
					"serve a cached result, as runtime/health does", entry.Name)
			}
		}
	}
}
