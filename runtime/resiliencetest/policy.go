// Package resiliencetest makes the failure paths of an adapter quick to test: it
// has ready-made policies, and a transport that injects faults. Nothing in it
// uses the network or the environment, so all of it works under testing/synctest.
package resiliencetest

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/reslint/reslint/runtime/internal/settings"
	"github.com/reslint/reslint/runtime/resilience"
)

// NewConfig returns the default settings of a system called test, changed by
// assignments such as "RETRY__MAX_ATTEMPTS=2". An invalid one fails the test.
func NewConfig(t testing.TB, assignments ...string) resilience.Config {
	t.Helper()
	variables := map[string]string{}
	for _, assignment := range assignments {
		key, value, _ := strings.Cut(assignment, "=")
		variables[settings.Prefix+"TEST__"+key] = value
	}
	systems, err := resilience.Load[struct{ Test resilience.Config }](resilience.FromMap(variables))
	if err != nil {
		t.Fatal(err)
	}
	return systems.Test
}

// NewPolicy returns the policy of [NewConfig], which logs nothing.
func NewPolicy(t testing.TB, assignments ...string) *resilience.Policy {
	t.Helper()
	policy, err := resilience.New(NewConfig(t, assignments...), resilience.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

// NewPassThroughPolicy returns a policy that runs each operation once, never rejects one, and gives it an hour.
func NewPassThroughPolicy(t testing.TB) *resilience.Policy {
	t.Helper()
	return NewPolicy(t, "CB__MODE=closed", "RETRY__MAX_ATTEMPTS=1", "BULKHEAD__MAX_CONCURRENT=1000000",
		"TIMEOUT__READ_TIMEOUT_MS=3599999", "TIMEOUT__TOTAL_TIMEOUT_MS=3600000")
}

// NewOpenPolicy returns a policy that rejects every call with [resilience.ErrOpen].
func NewOpenPolicy(t testing.TB) *resilience.Policy {
	t.Helper()
	return NewPolicy(t, "CB__MODE=open")
}
