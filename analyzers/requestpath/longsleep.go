package requestpath

import (
	"time"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-ASYNC-X2",
	Summary: "A request does not sleep for more than 5 seconds.",
	Rationale: "A sleeping request holds a connection and a goroutine, goes on after its client has left, and delays a " +
		"graceful shutdown. Respond with 202, and schedule the remaining work in a task queue such as `runtime/taskqueue`.",
	Exceptions: "Goroutines, handlers that flush, upgrade or serve an RPC stream, a configured duration, and a timer " +
		"in a `select` with other cases.",
	Limitations: "A sleep that a boolean parameter guards. In code that no `main` reaches, a sleep behind an interface.",
	Bad: `
var evictions = make(chan string, 100)

func DeleteAccount(w http.ResponseWriter, r *http.Request) {
	time.Sleep(10 * time.Second) // The replicas need this long.
	evictions <- r.PathValue("id")
}`,
	Good: `
var evictions = make(chan string, 100)

func DeleteAccount(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	time.AfterFunc(10*time.Second, func() { evictions <- id })
	w.WriteHeader(http.StatusAccepted)
}`,
	Check: checkLongSleeps,
})

const maxRequestSleep = 5 * time.Second

func checkLongSleeps(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		if !isUnaryRequest(entry) {
			continue
		}
		for _, call := range entry.BlockingCalls {
			if call.Kind == summary.BlockingSleep && call.Duration > float64(maxRequestSleep) {
				extent := new(rule.Extent).AddDuration("sleep", policy.NewConstant(call.Duration))
				pass.WithExtent(extent).Reportf(call.Range, "%s sleeps for %s here, which blocks the request even after its client has left; "+
					"respond with 202 and schedule the remaining work", entry.Name, rule.FormatDuration(policy.NewConstant(call.Duration)))
			}
		}
	}
}
