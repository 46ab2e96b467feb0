package requestpath

import (
	"time"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-TO-X3",
	Summary: "A request does not wait more than 60 seconds for an outbound call.",
	Rationale: "Proxies and clients commonly give up on a request within a minute. A longer timeout holds a goroutine and " +
		"two connections for a response that nobody receives, so a slow system exhausts this one. Configure a shorter " +
		"timeout, or respond with 202 and make the call from a task queue such as `runtime/taskqueue`.",
	Exceptions: "Handlers that flush, upgrade or serve an RPC stream, goroutines that outlive the request, and a call " +
		"with any timeout that is shorter or configured.",
	Limitations: "A call through a client whose construction is not analyzed, since it may have a shorter timeout.",
	Bad: `
var client = &http.Client{Timeout: 5 * time.Minute}

func ServeReport(w http.ResponseWriter, r *http.Request) {
	if _, err := client.Head("https://reports.example/latest"); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}`,
	Good: `
// A worker makes the slow call for each of these.
var reportRequests = make(chan string, 100)

func ServeReport(w http.ResponseWriter, r *http.Request) {
	reportRequests <- r.PathValue("id")
	w.WriteHeader(http.StatusAccepted)
}`,
	Check: checkLongTimeouts,
})

var maxRequestTimeout = policy.NewConstant(float64(time.Minute))

func checkLongTimeouts(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		if !isUnaryRequest(entry) {
			continue
		}
		for _, call := range entry.Calls {
			mayOutliveRequest := call.Path.Kinds.Context.Has(summary.Detached | summary.UnknownExecutor)
			if timeout := call.ShortestTimeout; !mayOutliveRequest && timeout.IsConstant() && maxRequestTimeout.IsTighterThan(timeout) {
				extent := new(rule.Extent).AddDuration("timeout", timeout)
				pass.WithCause(pass.FormatCause(call.Path.Client)).WithExtent(extent).ReportLinkedf(call.Range, &call.Path.Linkage,
					"%s waits up to %s for this call, which holds the request after most clients have left; "+
						"configure a timeout of at most 60s, or respond with 202 and make the call from a task queue", entry.Name, rule.FormatDuration(timeout))
			}
		}
	}
}
