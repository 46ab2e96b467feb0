package breakers

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-CB-X2",
	Summary: "Breakers come from a library.",
	Rationale: "A breaker is a concurrent state machine, and hand-written ones tend to hold a lock across the call, " +
		"admit every caller when half-open, or count stale results. Use `resilience.New`, or a library such as " +
		"gobreaker.",
	Exceptions: "Wrappers around a library's breaker, login lock-outs, and caches or batches that record the time of a " +
		"success.",
	Limitations: "Breakers whose state is in package variables or closures, or split over several types. A counter with an " +
		"unrelated name that no test of an error resets.",
	Bad: `
type Breaker struct {
	failures  int
	openUntil time.Time
}

func (b *Breaker) Call(fn func() error) error {
	if time.Now().Before(b.openUntil) {
		return errors.New("open")
	}
	err := fn()
	if err == nil {
		b.failures = 0
	} else if b.failures++; b.failures > 5 {
		b.openUntil = time.Now().Add(time.Minute)
	}
	return err
}`,
	Good: `
func NewPolicy(config resilience.Config) (*resilience.Policy, error) { return resilience.New(config) }`,
	Inspect: inspectHandWrittenBreakers,
})

func inspectHandWrittenBreakers(pass *rule.Pass, code *model.Code) {
	for _, breaker := range code.BreakerTypes {
		pass.Reportf(breaker.Range, "%s is a hand-written circuit breaker, whose races and half-open defects appear only in an outage; "+
			"use resilience.New or a breaker library", breaker.Name)
	}
}
