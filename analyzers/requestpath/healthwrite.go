package requestpath

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-HC-X2",
	Summary: "A health check does not write to another system.",
	Rationale: "Every replica is probed every few seconds. A probe that sends a POST, PUT, PATCH or DELETE creates or " +
		"changes real data at that rate, and may be billed for it. Probe an endpoint that only reads, and cache the " +
		"result, as `runtime/health` does.",
	Exceptions: "Token requests (a `grant_type` field, or a path that ends in `/token`), GraphQL queries, JSON-RPC, " +
		"searches, calls to this host, and a function marked `//reslint:idempotent`.",
	Limitations: "A request whose method is not constant, and an SDK operation whose name does not say that it writes. " +
		"In code that no `main` reaches, checks behind an interface.",
	Bad: `
func RegisterProbes(mux *http.ServeMux, client *http.Client) {
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := client.Post("https://sms.example/messages", "text/plain", nil); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}`,
	Good: `
func RegisterProbes(mux *http.ServeMux, config resilience.Config, client *http.Client) error {
	check, err := health.NewCheck(config, health.Get(client, "https://sms.example/status"))
	if err == nil {
		mux.Handle("GET /readyz", health.Handler(check))
	}
	return err
}`,
	Check: checkHealthWrites,
})

func checkHealthWrites(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		// A handler with no known path is a health check by its name.
		if isProbe := entry.IsHealth && (entry.Path == "" || catalog.ProbeRoute.MatchString(entry.Path)); !isProbe {
			continue
		}
		for _, call := range entry.Calls {
			isWrite := slices.Contains(catalog.WriteMethods, call.Path.Method) && !call.Path.IsRPC && !call.IsSafeToRepeat
			isSentByProbe := !call.Path.Kinds.Context.Has(summary.Once | summary.Scheduled | summary.Task)
			if isWrite && isSentByProbe && !call.Path.IsLoopback {
				pass.WithCause(pass.Path, entry.Name).ReportLinkedf(call.Range, &call.Path.Linkage,
					"health check (%s) sends a %s, so probes change data in another system; "+
						"probe an endpoint that only reads, or mark the function //reslint:idempotent if this one does", entry.Name, call.Path.Method)
			}
		}
	}
}
