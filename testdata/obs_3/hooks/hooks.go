// Breakers whose changes of state go unseen, and breakers with a hook.

package hooks

import (
	"log/slog"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

func logChange(name string, from, to gobreaker.State) {
	slog.Warn("breaker changed", "name", name, "from", from, "to", to)
}

var Silent = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "search"}) // want "R-RES-OBS-3"

func TwoStep(name string) *gobreaker.TwoStepCircuitBreaker[any] {
	st := gobreaker.Settings{Name: name, ReadyToTrip: func(c gobreaker.Counts) bool { return c.TotalFailures > 0 }}
	return gobreaker.NewTwoStepCircuitBreaker[any](st) // want "R-RES-OBS-3"
}

func NilHook(name string) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: name, OnStateChange: nil}) // want "R-RES-OBS-3"
}

func Hooked(name string) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: name, OnStateChange: logChange})
}

func Assigned(name string) *gobreaker.CircuitBreaker[any] {
	var st gobreaker.Settings
	st.Name = name
	st.OnStateChange = logChange
	return gobreaker.NewCircuitBreaker[any](st)
}

func HandedIn(st gobreaker.Settings) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](st)
}

func ByOptions(opts ...func(*gobreaker.Settings)) *gobreaker.CircuitBreaker[any] {
	var st gobreaker.Settings
	for _, opt := range opts {
		opt(&st)
	}
	return gobreaker.NewCircuitBreaker[any](st)
}

func FailsafeDefault() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewWithDefaults[any]() // want "R-RES-OBS-3"
}

func FailsafeOtherListener() circuitbreaker.CircuitBreaker[any] {
	failed := func(e failsafe.ExecutionEvent[any]) { slog.Warn("call failed", "err", e.LastError()) }
	return circuitbreaker.NewBuilder[any]().OnFailure(failed).Build() // want "R-RES-OBS-3"
}

func logEvent(e circuitbreaker.StateChangedEvent) { slog.Warn("breaker changed", "to", e.NewState) }

func FailsafeHooked() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().OnStateChanged(logEvent).Build()
}

func FailsafeOnOpen() circuitbreaker.CircuitBreaker[any] {
	b := circuitbreaker.NewBuilder[any]()
	b.OnOpen(logEvent)
	return b.Build()
}

func NoBreaker(slots uint) bulkhead.Bulkhead[any] { return bulkhead.New[any](slots) }

func Runtime(cfg resilience.Config) (*resilience.Policy, error) { return resilience.New(cfg) }
