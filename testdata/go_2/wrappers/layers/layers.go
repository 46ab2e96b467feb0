// A project's own generic layers.

package layers

import (
	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
)

func Break[T any](cb *gobreaker.CircuitBreaker[T], fn func() (T, error)) (T, error) {
	return cb.Execute(fn)
}

func Repeat[T any](fn func() (T, error)) (T, error) { return retry.DoWithData(fn) }

func Both[T any](cb *gobreaker.CircuitBreaker[T], fn func() (T, error)) (T, error) {
	return Repeat(func() (T, error) { return Break(cb, fn) })
}
