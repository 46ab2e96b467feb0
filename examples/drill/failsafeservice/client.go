package failsafeservice

import (
	"errors"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/timeout"

	"github.com/reslint/reslint/runtime/resilience"
)

// The runtime's retry has these as constants, not as settings.
const (
	maxRetryDelay = 5 * time.Second
	jitterFactor  = 0.25
)

// clients share the breaker, bulkhead and connections of one system.
type clients struct{ retrying, singleAttempt *http.Client }

// newClients composes failsafe-go's policies in the runtime's order, with the values of config.
func newClients(config resilience.Config) clients {
	windowSize := config.Breaker.SlidingWindowSize
	failureLimit := math.Ceil(config.Breaker.FailureRateThreshold * float64(windowSize))
	breaker := circuitbreaker.NewBuilder[*http.Response]().
		HandleIf(isSystemFailure).
		WithFailureThresholdRatio(uint(failureLimit), uint(windowSize)).
		WithDelay(config.Breaker.HalfOpenAfter).
		WithSuccessThreshold(uint(config.Breaker.HalfOpenAttempts)).
		Build()
	retry := failsafehttp.NewRetryPolicyBuilder().
		WithMaxAttempts(config.Retry.MaxAttempts).
		WithBackoff(config.Retry.InitialDelay, maxRetryDelay).
		WithJitterFactor(jitterFactor).
		AbortOnErrors(circuitbreaker.ErrOpen, bulkhead.ErrFull).
		Build()

	policies := []failsafe.Policy[*http.Response]{retry, breaker}
	if permitCount := config.Bulkhead.MaxConcurrent; permitCount > 0 {
		policies = append(policies, bulkhead.NewBuilder[*http.Response](uint(permitCount)).WithMaxWaitTime(config.Timeout.Connect).Build())
	}
	policies = append(policies, timeout.New[*http.Response](config.Timeout.Total))

	transport := &http.Transport{
		DialContext:           (&net.Dialer{Timeout: config.Timeout.Connect}).DialContext,
		ResponseHeaderTimeout: config.Timeout.Read,
		MaxIdleConnsPerHost:   config.Bulkhead.MaxConcurrent,
	}
	return clients{
		retrying:      &http.Client{Transport: failsafehttp.NewRoundTripper(transport, policies...)},
		singleAttempt: &http.Client{Transport: failsafehttp.NewRoundTripper(transport, policies[1:]...)},
	}
}

// isSystemFailure does not hold a full bulkhead against the system, and neither does the runtime.
func isSystemFailure(response *http.Response, err error) bool {
	if err != nil {
		return !errors.Is(err, bulkhead.ErrFull)
	}
	return response.StatusCode >= http.StatusInternalServerError
}
