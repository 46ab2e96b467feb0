// A wrapper around a breaker.

package guard

import "github.com/eapache/go-resiliency/breaker"

func Get[T any](cb *breaker.Breaker, fn func() (T, error)) (out T, err error) {
	err = cb.Run(func() (err error) {
		out, err = fn()
		return err
	})
	return out, err
}
