// A wrapper is no adapter, so it may pass refusals on.

package guard

import (
	"errors"

	"github.com/sony/gobreaker/v2"
)

type Guard struct {
	cb *gobreaker.CircuitBreaker[any]
}

func (g *Guard) Run(fn func() error) error {
	_, err := g.cb.Execute(func() (any, error) { return nil, fn() })
	return err
}

func Refused(err error) bool {
	return errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests)
}

func (g *Guard) RunOr(unavailable error, fn func() error) error {
	err := g.Run(fn)
	if Refused(err) {
		return unavailable
	}
	return err
}
