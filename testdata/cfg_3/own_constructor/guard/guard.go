// The name is a parameter here.

package guard

import "github.com/sony/gobreaker/v2"

func New(name string) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: name})
}
