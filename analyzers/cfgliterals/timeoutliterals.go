package cfgliterals

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/provenance"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:           "R-RES-TO-2",
	SkipsOneShot: true,
	Summary:      "The timeouts of outbound calls come from configuration.",
	Rationale: "The right timeout depends on the provider and the environment, and changes when the provider slows " +
		"down. `resilience.NewHTTPClient` takes the connect, read and total timeouts from `RESILIENCE__` variables.",
	Exceptions: "Server, shutdown, database and health-probe timeouts. The 30 s dial timeout that `http.DefaultTransport` " +
		"has too. Start-up code and one-shot programs, and the exceptions of R-RES-CFG-X1.",
	Limitations: "A context timeout around a call through an interface, which may not be outbound.",
	Bad: `
func NewClient() *http.Client { return &http.Client{Timeout: 10 * time.Second} }`,
	Good: `
func NewClient(timeout time.Duration) *http.Client { return &http.Client{Timeout: timeout} }`,
	Inspect: checkTimeoutLiterals,
})

func checkTimeoutLiterals(pass *rule.Pass, code *model.Code) {
	for _, construction := range code.Provenance.Constants {
		literals := slices.DeleteFunc(selectLiterals(pass, construction, catalog.Role.IsTimeout), func(setting provenance.Setting) bool {
			return catalog.IsDefaultTransportValue(setting.Name, setting.Number)
		})
		if len(literals) > 0 {
			reportLiterals(pass, "outbound call", literals)
		}
	}
}
