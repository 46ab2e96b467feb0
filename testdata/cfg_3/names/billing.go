// A breaker needs one short name.

package billing

import (
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/reslint/reslint/runtime/resilience"
	gobreaker1 "github.com/sony/gobreaker"
	"github.com/sony/gobreaker/v2"
)

const (
	service     = "acme-billing"
	placeholder = "default"
)

var (
	Missing     = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{})                                    // want "R-RES-CFG-3"
	Empty       = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: ""})                            // want "R-RES-CFG-3"
	Default     = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: placeholder})                   // want "R-RES-CFG-3"
	Dashes      = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: service + "-service-prod"})     // want "R-RES-CFG-3"
	Underscores = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "acme_billing_service_prod"})   // want "R-RES-CFG-3"
	Spaces      = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "billing API circuit breaker"}) // want "R-RES-CFG-3"
	V1          = gobreaker1.NewCircuitBreaker(gobreaker1.Settings{MaxRequests: 1})                         // want "R-RES-CFG-3"
	TwoStep     = gobreaker.NewTwoStepCircuitBreaker[any](gobreaker.Settings{Name: "default"})              // want "R-RES-CFG-3"
)

var (
	Short         = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "billing"})
	NotThePackage = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "acme"})
	ThreeWords    = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: service + "-api"})
	HoldsDefault  = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "default-risk"})
	Failsafe      = circuitbreaker.NewWithDefaults[any]()
	GoResiliency  = breaker.New(3, 1, time.Minute)
)

func OnTheNameLine() *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{
		MaxRequests: 1,
		Name:        "default", // want "R-RES-CFG-3"
	})
}

func OnTheCallLine() *gobreaker.CircuitBreaker[any] {
	st := gobreaker.Settings{MaxRequests: 1}
	return gobreaker.NewCircuitBreaker[any](st) // want "R-RES-CFG-3"
}

func Assigned() *gobreaker.CircuitBreaker[any] {
	var st gobreaker.Settings
	st.Name = "billing"
	return gobreaker.NewCircuitBreaker[any](st)
}

func PerHost(host string) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "acme-billing-service-prod-" + host})
}

func HandedIn(st gobreaker.Settings) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](st)
}

func Runtime(cfg resilience.Config) (*resilience.Policy, error) { return resilience.New(cfg) }
