// Each kind of policy object around a query; plain deadlines and semaphores are fine.

package carts

import (
	"context"
	"database/sql"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/timeout"
	kitbreaker "github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
	"github.com/reslint/reslint/runtime/resilience"
	goretry "github.com/sethvargo/go-retry"
	"github.com/sony/gobreaker"
	"golang.org/x/sync/semaphore"
)

type Service struct {
	db     *sql.DB
	policy *resilience.Policy
	cb     *breaker.Breaker
	bh     bulkhead.Bulkhead[any]
	to     timeout.Timeout[any]
	slots  *semaphore.Weighted
}

func (s *Service) sweep(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM carts WHERE stale")
	return err
}

func (s *Service) sweepAll() error { return s.sweep(context.Background()) }

func (s *Service) Runtime(ctx context.Context) error {
	return resilience.Do(ctx, s.policy, s.sweep) // want "R-RES-WHERE-X1"
}

func (s *Service) GoResiliency() error {
	return s.cb.Run(s.sweepAll) // want "R-RES-WHERE-X1"
}

func (s *Service) RetryGo() error {
	return retry.Do(s.sweepAll) // want "R-RES-WHERE-X1"
}

func (s *Service) Backoff() error {
	return backoff.Retry(s.sweepAll, backoff.NewExponentialBackOff()) // want "R-RES-WHERE-X1"
}

func (s *Service) Sethvargo(ctx context.Context) error {
	return goretry.Constant(ctx, time.Second, func(ctx context.Context) error { return goretry.RetryableError(s.sweep(ctx)) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Hystrix(ctx context.Context) error {
	return hystrix.DoC(ctx, "carts", s.sweep, nil) // want "R-RES-WHERE-X1"
}

func (s *Service) Bulkhead() error {
	return failsafe.With[any](s.bh).Run(s.sweepAll) // want "R-RES-WHERE-X1"
}

func (s *Service) TwoPoliciesOneFinding() error {
	return failsafe.With[any](s.bh, s.to).Run(s.sweepAll) // want "R-RES-WHERE-X1"
}

func (s *Service) PlainTimeout(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return s.sweep(ctx)
}

func (s *Service) PlainSemaphore(ctx context.Context) error {
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.slots.Release(1)
	return s.sweep(ctx)
}

func Sum(cb *gobreaker.CircuitBreaker) endpoint.Endpoint {
	return kitbreaker.Gobreaker(cb)(func(_ context.Context, n any) (any, error) { return n.(int) + 1, nil }) // want "R-RES-WHERE-X1"
}
