package breakers

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OBS-3",
	Strict:  true,
	Summary: "A breaker reports its state changes.",
	Rationale: "A breaker that opens without a log entry or metric looks like a drop in traffic. Log each " +
		"transition and export the state. The rule is strict because some teams poll the state instead.",
	Exceptions:  "reslint's runtime, which logs state changes by default, and libraries that have no hook.",
	Limitations: "Settings that another package passes as a parameter.",
	Bad: `
var breaker = gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "rates"})`,
	Good: `
var breaker = gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{
	Name: "rates",
	OnStateChange: func(name string, from, to gobreaker.State) {
		slog.Warn("breaker changed state", "system", name, "from", from, "to", to)
	},
})`,
	Inspect: inspectStateHooks,
})

func inspectStateHooks(pass *rule.Pass, code *model.Code) {
	for _, breaker := range code.Provenance.Breakers {
		if breaker.HasStateHook == summary.No {
			pass.Reportf(breaker.Creation, "breaker has no state-change hook, so its opening is not observable; log each transition and export its state")
		}
	}
}
