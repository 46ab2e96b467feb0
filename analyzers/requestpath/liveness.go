package requestpath

import (
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-HC-4",
	Severity: rule.Error,
	Summary:  "Liveness does not depend on a database or another system.",
	Rationale: "An orchestrator restarts a process whose liveness probe fails. If the probe fails with a dependency, an " +
		"outage of that dependency restarts every replica, and no restart repairs it. Check dependencies for readiness " +
		"only. A liveness route is `/livez`, `/liveness`, or `/live` alone or under a prefix such as `/health`.",
	Exceptions: "`/healthz` and readiness routes, a failure that is only logged or shown in the body, and a call to this host.",
	Limitations: "A failure that reaches the handler in a struct field or a channel, and the checks of a health library. " +
		"In code that no `main` reaches, checks behind an interface or a function parameter.",
	Bad: `
func RegisterProbes(mux *http.ServeMux, db *sql.DB) {
	mux.HandleFunc("GET /livez", func(w http.ResponseWriter, r *http.Request) {
		if err := db.PingContext(r.Context()); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}`,
	Good: `
func RegisterProbes(mux *http.ServeMux, db *sql.DB) {
	mux.HandleFunc("GET /livez", func(w http.ResponseWriter, r *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := db.PingContext(r.Context()); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}`,
	Check: checkLiveness,
})

var dependencyNames = map[summary.BlockingKind]string{summary.BlockingQuery: "the database", summary.BlockingSend: "another system"}

func checkLiveness(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		if !entry.IsHealth || !catalog.LivenessRoute.MatchString(entry.Path) {
			continue
		}
		for _, call := range entry.BlockingCalls {
			if name := dependencyNames[call.Kind]; name != "" && !isLoopbackCall(entry, call) {
				pass.WithCause(pass.Path, entry.Name).Reportf(call.Range,
					"the liveness route %s fails when this call to %s does, so an outage there restarts every replica; "+
						"move the check to the readiness route", entry.Path, name)
			}
		}
	}
}

// isLoopbackCall reports whether blocking is an outbound call that only goes to this host.
func isLoopbackCall(entry *callpath.EntryPoint, blocking callpath.BlockingCall) (isLoopback bool) {
	for _, call := range entry.Calls {
		if blocking.Kind != summary.BlockingSend || call.Pos != blocking.Pos {
			continue
		}
		if isLoopback = call.Path.IsLoopback; !isLoopback {
			break
		}
	}
	return isLoopback
}
