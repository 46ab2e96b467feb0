// Package port holds what the binaries of these fixtures share: a port, a decorator and a handler.
package port

import (
	"context"
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
)

type Notifier interface {
	Notify(ctx context.Context, text string) error
}

type protected struct {
	next    Notifier
	breaker *gobreaker.CircuitBreaker[any]
	permits *semaphore.Weighted
	timeout time.Duration
}

// Protect runs next under a timeout, a breaker and a bulkhead.
func Protect(next Notifier) Notifier {
	return &protected{next, gobreaker.NewCircuitBreaker[any](gobreaker.Settings{}), semaphore.NewWeighted(8), time.Second}
}

func (p *protected) Notify(ctx context.Context, text string) error {
	_, err := p.breaker.Execute(func() (any, error) {
		if err := p.permits.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer p.permits.Release(1)
		ctx, cancel := context.WithTimeout(ctx, p.timeout)
		defer cancel()
		return nil, p.next.Notify(ctx, text)
	})
	return err
}

func NewHandler(notifiers ...Notifier) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, notifier := range notifiers {
			if notifier.Notify(r.Context(), r.FormValue("text")) != nil {
				w.WriteHeader(http.StatusBadGateway)
			}
		}
	}
}

func NewRequest(ctx context.Context, method, url string) *http.Request {
	request, _ := http.NewRequestWithContext(ctx, method, url, nil)
	return request
}
