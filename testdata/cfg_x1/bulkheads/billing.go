// A semaphore or channel is a bulkhead only when it is held across an outbound call.

package billing

import (
	"context"
	"crypto/sha256"
	"net/http"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"golang.org/x/sync/semaphore"
)

type Adapter struct {
	calls, hashing *semaphore.Weighted
	slots, sized   chan struct{}
	events         chan string
}

func New(size int) *Adapter {
	return &Adapter{
		calls:   semaphore.NewWeighted(10), // want "R-RES-CFG-X1"
		hashing: semaphore.NewWeighted(4),
		slots:   make(chan struct{}, 10), // want "R-RES-CFG-X1"
		sized:   make(chan struct{}, size),
		events:  make(chan string, 100),
	}
}

func (a *Adapter) Get(ctx context.Context, u string) (*http.Response, error) {
	if err := a.calls.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.calls.Release(1)
	return http.Get(u)
}

func (a *Adapter) Head(u string) (*http.Response, error) {
	a.slots <- struct{}{}
	defer func() { <-a.slots }()
	return http.Head(u)
}

func (a *Adapter) Post(u string) (*http.Response, error) {
	a.events <- u
	a.sized <- struct{}{}
	defer func() { <-a.sized }()
	return http.Post(u, "text/plain", nil)
}

func (a *Adapter) Sum(ctx context.Context, blob []byte) ([32]byte, error) {
	if err := a.hashing.Acquire(ctx, 1); err != nil {
		return [32]byte{}, err
	}
	defer a.hashing.Release(1)
	return sha256.Sum256(blob), nil
}

func Failsafe() bulkhead.Bulkhead[any] {
	return bulkhead.New[any](8) // want "R-RES-CFG-X1"
}

func Hystrix() {
	hystrix.ConfigureCommand("billing", hystrix.CommandConfig{MaxConcurrentRequests: 50}) // want "R-RES-CFG-X1"
}
