package requestpath

import (
	"time"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-ASYNC-X1",
	Summary: "A handler does not poll another system.",
	Rationale: "A request that sleeps and polls holds a connection and a goroutine for as long as the other system " +
		"takes, and its progress is lost when the client disconnects or the process restarts. Respond with 202, and " +
		"poll from a task queue such as `runtime/taskqueue`.",
	Exceptions: "A total wait under 2 seconds, retries on error, background workers, and handlers that flush or " +
		"upgrade.",
	Limitations: "In code that no `main` reaches, polling that a handler reaches through an interface.",
	Bad: `
func Download(w http.ResponseWriter, r *http.Request) {
	for {
		resp, err := http.Head("https://exports.example/" + r.PathValue("id"))
		if err != nil || resp.StatusCode != http.StatusAccepted {
			return
		}
		time.Sleep(time.Second)
	}
}`,
	Good: `
var exports = make(chan string, 100)

func Download(w http.ResponseWriter, r *http.Request) {
	exports <- r.PathValue("id")
	w.WriteHeader(http.StatusAccepted)
}`,
	Check: checkPolling,
})

// minReportedWait is the total wait from which a polling loop is reported.
var minReportedWait = policy.NewConstant(float64(2 * time.Second))

func checkPolling(pass *rule.Pass) {
	for _, entry := range pass.EntryPoints {
		isWholeLocalHandler := entry.Kind != callpath.JobEntry && entry.Handler != nil && !entry.IsBranch
		if !isWholeLocalHandler || entry.EffectSet.Has(catalog.StreamsResponse) {
			continue
		}
		for _, call := range entry.Calls {
			if call.Poll != nil && !call.Poll.MaxWait.IsTighterThan(minReportedWait) {
				extent := new(rule.Extent).AddDuration("wait", call.Poll.MaxWait)
				pass.WithExtent(extent).ReportLinkedf(call.Poll.Range, &call.Path.Linkage, "%s sleeps and polls another system here, which blocks the request; "+
					"respond with 202 and poll from a task queue", entry.Handler)
			}
		}
	}
}
