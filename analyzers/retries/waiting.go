package retries

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// isWaiting reports whether the retry of region polls a job or waits for a system to become ready.
// Any response is then expected for a while, and the delay is a polling interval.
func isWaiting(pass *rule.Pass, region *callpath.Region) bool {
	// The main function of a one-shot program does the program's work, and is no start-up phase.
	startsService := region.In.RunsAtStartup && !region.IsComposed && !pass.IsOneShot
	return region.IsPolling || !slices.ContainsFunc(region.Calls, func(call callpath.OutboundCall) bool {
		isQuery := !catalog.IsNonIdempotentMethod(call.Method)
		return !call.IsProbe && (!startsService || !isQuery)
	})
}
