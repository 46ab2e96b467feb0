// failsafe-go 0.6 runs work through package functions and NewExecutor.

package feeds

import (
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
)

type Adapter struct {
	client *http.Client
	cb     circuitbreaker.CircuitBreaker[*http.Response]
	bh     bulkhead.Bulkhead[*http.Response]
	to     timeout.Timeout[*http.Response]
}

func New(size uint, limit time.Duration) *Adapter {
	return &Adapter{
		client: &http.Client{},
		cb:     circuitbreaker.WithDefaults[*http.Response](),
		bh:     bulkhead.With[*http.Response](size),
		to:     timeout.With[*http.Response](limit),
	}
}

func (a *Adapter) Executor(req *http.Request) (*http.Response, error) {
	return failsafe.NewExecutor[*http.Response](a.cb, a.bh, a.to).GetWithExecution(func(e failsafe.Execution[*http.Response]) (*http.Response, error) {
		return a.client.Do(req.WithContext(e.Context()))
	})
}

func (a *Adapter) Function(req *http.Request) (*http.Response, error) {
	return failsafe.GetWithExecution(func(e failsafe.Execution[*http.Response]) (*http.Response, error) {
		return a.client.Do(req.WithContext(e.Context()))
	}, a.cb, a.bh, a.to)
}

func (a *Adapter) BreakerOnly(req *http.Request) (*http.Response, error) {
	return failsafe.Get(func() (*http.Response, error) {
		return a.client.Do(req) // want "R-RES-WHERE-1"
	}, a.cb)
}
