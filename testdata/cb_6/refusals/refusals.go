// Adapter methods that pass a refusal on, and ones that turn it into the port's error.

package refusals

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

var ErrUnavailable = errors.New("loyalty is unavailable")

type PortError struct{ Cause error }

func (e *PortError) Error() string { return "loyalty: " + e.Cause.Error() }

type Adapter struct {
	base     string
	hc       *http.Client
	cb       *gobreaker.CircuitBreaker[int]
	twoStep  *gobreaker.TwoStepCircuitBreaker[int]
	simple   *breaker.Breaker
	bulkhead bulkhead.Bulkhead[int]
	policy   *resilience.Policy
	cached   int
}

func (a *Adapter) points() (n int, err error) {
	resp, err := a.hc.Get(a.base + "/points")
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&n)
	return n, err
}

func (a *Adapter) touch() error {
	_, err := a.points()
	return err
}

func (a *Adapter) guarded() (int, error) { return a.cb.Execute(a.points) }

func (a *Adapter) AsItIs() (int, error) { // want "R-RES-CB-6"
	return a.cb.Execute(a.points)
}

func (a *Adapter) ThroughHelper() (int, error) { // want "R-RES-CB-6"
	return a.guarded()
}

func (a *Adapter) WrappedInText(member string) (int, error) { // want "R-RES-CB-6"
	n, err := a.guarded()
	if err != nil {
		slog.Warn("points failed", "err", err)
		return 0, fmt.Errorf("points of %s: %w", member, err)
	}
	return n, nil
}

func (a *Adapter) FlattenedToText() error { // want "R-RES-CB-6"
	if _, err := a.guarded(); err != nil {
		return fmt.Errorf("points: %v", err)
	}
	return nil
}

func (a *Adapter) TestsAnotherError() (int, error) { // want "R-RES-CB-6"
	n, err := a.guarded()
	if errors.Is(err, io.EOF) {
		return a.cached, nil
	}
	return n, err
}

func (a *Adapter) UnderRetry() (int, error) { // want "R-RES-CB-6"
	return retry.DoWithData(a.guarded)
}

func (a *Adapter) TwoStep() error { // want "R-RES-CB-6"
	done, err := a.twoStep.Allow()
	if err != nil {
		return err
	}
	err = a.touch()
	done(err)
	return err
}

func (a *Adapter) Resiliency() error { // want "R-RES-CB-6"
	return a.simple.Run(a.touch)
}

func (a *Adapter) Bulkhead() (int, error) { // want "R-RES-CB-6"
	return failsafe.With[int](a.bulkhead).Get(a.points)
}

func (a *Adapter) Runtime(ctx context.Context) error { // want "R-RES-CB-6"
	return resilience.Do(ctx, a.policy, func(context.Context) error { return a.touch() })
}

func (a *Adapter) Tested() (int, error) {
	n, err := a.guarded()
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		return 0, ErrUnavailable
	}
	return n, err
}

func (a *Adapter) Compared() error {
	switch err := a.simple.Run(a.touch); err {
	case breaker.ErrBreakerOpen:
		return ErrUnavailable
	default:
		return err
	}
}

func (a *Adapter) BulkheadTested() (int, error) {
	n, err := failsafe.With[int](a.bulkhead).Get(a.points)
	if errors.Is(err, bulkhead.ErrFull) {
		return 0, ErrUnavailable
	}
	return n, err
}

func (a *Adapter) HystrixTested(command string) error {
	err := hystrix.Do(command, a.touch, nil)
	var refusal hystrix.CircuitError
	if errors.As(err, &refusal) {
		return ErrUnavailable
	}
	return err
}

func toPort(err error) error {
	if errors.Is(err, resilience.ErrUnavailable) {
		return ErrUnavailable
	}
	return err
}

func (a *Adapter) TestedInHelper(ctx context.Context) error {
	return toPort(resilience.Do(ctx, a.policy, func(context.Context) error { return a.touch() }))
}

func (a *Adapter) TestedInDefer(ctx context.Context) (err error) {
	defer func() { err = toPort(err) }()
	return resilience.Do(ctx, a.policy, func(context.Context) error { return a.touch() })
}

func (a *Adapter) OwnType() error {
	if _, err := a.guarded(); err != nil {
		return &PortError{Cause: err}
	}
	return nil
}

func (a *Adapter) WithSentinel() error {
	if _, err := a.guarded(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return nil
}

func (a *Adapter) JoinedWithSentinel() error {
	if _, err := a.guarded(); err != nil {
		return errors.Join(ErrUnavailable, err)
	}
	return nil
}

func (a *Adapter) TwoStepMapped() error {
	done, err := a.twoStep.Allow()
	if err != nil {
		return ErrUnavailable
	}
	err = a.touch()
	done(err)
	return err
}

func (a *Adapter) NoError() int {
	if n, err := a.guarded(); err == nil {
		return n
	}
	return a.cached
}

func (a *Adapter) RetryOnly() (int, error) { return retry.DoWithData(a.points) }

func (a *Adapter) Unprotected() (int, error) { return a.points() }
