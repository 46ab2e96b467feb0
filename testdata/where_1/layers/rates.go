// Each of timeout, breaker and bulkhead is needed, and each must cover the call.

package rates

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
)

type Adapter struct {
	base   string
	limit  time.Duration
	client *http.Client
	cb     *gobreaker.CircuitBreaker[*http.Response]
	slots  *semaphore.Weighted
}

func New(base string, limit time.Duration, st gobreaker.Settings, size int64) *Adapter {
	return &Adapter{base: base, limit: limit, client: &http.Client{}, cb: gobreaker.NewCircuitBreaker[*http.Response](st), slots: semaphore.NewWeighted(size)}
}

func (a *Adapter) request(ctx context.Context) *http.Request {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, a.base+"/rates", nil)
	return req
}

func (a *Adapter) All(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.slots.Release(1)
	return a.cb.Execute(func() (*http.Response, error) { return a.client.Do(a.request(ctx)) })
}

func (a *Adapter) WithDeadline(ctx context.Context) (*http.Response, error) {
	return a.cb.Execute(func() (*http.Response, error) {
		if !a.slots.TryAcquire(1) {
			return nil, errors.New("busy")
		}
		defer a.slots.Release(1)
		ctx, cancel := context.WithDeadline(ctx, time.Now().Add(a.limit))
		defer cancel()
		return a.client.Do(a.request(ctx))
	})
}

func (a *Adapter) ContextHandedIn(ctx context.Context) (*http.Response, error) {
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.slots.Release(1)
	return a.cb.Execute(func() (*http.Response, error) {
		return a.client.Do(a.request(ctx)) // want "R-RES-WHERE-1"
	})
}

func (a *Adapter) NoBreaker(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.slots.Release(1)
	return a.client.Do(a.request(ctx)) // want "R-RES-WHERE-1"
}

func (a *Adapter) NoBulkhead(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	return a.cb.Execute(func() (*http.Response, error) {
		return a.client.Do(a.request(ctx)) // want "R-RES-WHERE-1"
	})
}

func (a *Adapter) ReleasedTooSoon(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	req := a.request(ctx)
	a.slots.Release(1)
	return a.cb.Execute(func() (*http.Response, error) {
		return a.client.Do(req) // want "R-RES-WHERE-1"
	})
}

func (a *Adapter) SecondCallOutside(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.slots.Release(1)
	resp, err := a.cb.Execute(func() (*http.Response, error) { return a.client.Do(a.request(ctx)) })
	if err != nil {
		return a.client.Do(a.request(ctx)) // want "R-RES-WHERE-1"
	}
	return resp, nil
}

func (a *Adapter) RetryIsNoLayer(ctx context.Context) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) {
		return a.client.Do(a.request(ctx)) // want "R-RES-WHERE-1"
	})
}
