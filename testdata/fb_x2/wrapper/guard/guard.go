// A project's own generic breaker.

package guard

import (
	"fmt"

	"github.com/sony/gobreaker/v2"
)

func Get[T any](cb *gobreaker.CircuitBreaker[T], fn func() (T, error)) (T, error) {
	v, err := cb.Execute(fn)
	if err != nil {
		var zero T
		return zero, fmt.Errorf("%s: %w", cb.Name(), err)
	}
	return v, nil
}
