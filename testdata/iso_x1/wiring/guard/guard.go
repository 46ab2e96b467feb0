// A project's own policy type.

package guard

import "github.com/sony/gobreaker/v2"

type Guard struct {
	cb *gobreaker.CircuitBreaker[any]
}

func New(st gobreaker.Settings) *Guard { return &Guard{cb: gobreaker.NewCircuitBreaker[any](st)} }

func (g *Guard) Run(fn func() error) error {
	_, err := g.cb.Execute(func() (any, error) { return nil, fn() })
	return err
}
