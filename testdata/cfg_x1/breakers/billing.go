// Compile-time numbers in the settings of each breaker library.

package billing

import (
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/ratelimiter"
	gobreaker1 "github.com/sony/gobreaker"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/time/rate"
)

const (
	probes  = 3
	openFor = 30 * time.Second
)

var pause = time.Minute

type Config struct {
	Probes, Failures                 uint32
	OpenFor                          time.Duration
	OpenSeconds, OpenMillis, Percent int
	Ratio                            float64
}

type settings = gobreaker.Settings

type circuit = gobreaker.CircuitBreaker[[]byte]

func Literals() *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{
		Name:        "billing",
		MaxRequests: 3, // want "R-RES-CFG-X1"
		Interval:    time.Minute,
		Timeout:     30 * time.Second,
	})
}

func Constants() *gobreaker1.TwoStepCircuitBreaker {
	return gobreaker1.NewTwoStepCircuitBreaker(gobreaker1.Settings{MaxRequests: 2*probes + 1, Timeout: openFor}) // want "R-RES-CFG-X1"
}

func OneAmongConfigured(cfg Config) *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{
		MaxRequests: cfg.Probes,
		Timeout:     time.Minute, // want "R-RES-CFG-X1"
	})
}

func Local() *circuit {
	wait := 10 * time.Second
	return gobreaker.NewCircuitBreaker[[]byte](settings{Timeout: wait}) // want "R-RES-CFG-X1"
}

func Unexported() *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{Timeout: pause}) // want "R-RES-CFG-X1"
}

func Assigned() *circuit {
	var st settings
	st.Name = "billing"
	st.Timeout = openFor // want "R-RES-CFG-X1"
	st.MaxRequests = probes
	return gobreaker.NewCircuitBreaker[[]byte](st)
}

func Threshold(cfg Config) *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{
		Timeout: cfg.OpenFor,
		ReadyToTrip: func(c gobreaker.Counts) bool {
			ratio := float64(c.TotalFailures) / float64(c.Requests)
			return c.Requests >= cfg.Failures && ratio >= 0.6 // want "R-RES-CFG-X1"
		},
	})
}

func GoResiliency(cfg Config) *breaker.Breaker {
	return breaker.New(3, 1, cfg.OpenFor) // want "R-RES-CFG-X1"
}

func Failsafe(cfg Config) circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().
		WithDelay(cfg.OpenFor).
		WithFailureThreshold(5). // want "R-RES-CFG-X1"
		WithSuccessThreshold(2).
		Build()
}

func Hystrix(cfg Config) {
	hystrix.ConfigureCommand("billing", hystrix.CommandConfig{SleepWindow: cfg.OpenMillis, ErrorPercentThreshold: 25}) // want "R-RES-CFG-X1"
}

func HystrixTimeoutOnly() { hystrix.ConfigureCommand("tax", hystrix.CommandConfig{Timeout: 1000}) }

func Zero() *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{Name: "billing", Interval: 0})
}

func Defaults() circuitbreaker.CircuitBreaker[any] { return circuitbreaker.NewWithDefaults[any]() }

func Conversions(cfg Config) *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{
		Timeout:  time.Duration(cfg.OpenSeconds) * time.Second,
		Interval: time.Millisecond * time.Duration(cfg.OpenMillis),
		ReadyToTrip: func(c gobreaker.Counts) bool {
			return c.Requests > 0 && float64(c.TotalFailures)/float64(c.Requests) >= float64(cfg.Percent)/100
		},
	})
}

func PercentOfCounts(cfg Config) *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{
		ReadyToTrip: func(c gobreaker.Counts) bool { return int(c.TotalFailures*100/c.Requests) >= cfg.Percent },
	})
}

func StatusCodes(code func(error) int) *circuit {
	return gobreaker.NewCircuitBreaker[[]byte](settings{IsSuccessful: func(err error) bool { return code(err) < 500 }})
}

func Limiters() (*rate.Limiter, ratelimiter.RateLimiter[any]) {
	return rate.NewLimiter(100, 10), ratelimiter.NewSmooth[any](100, time.Second)
}
