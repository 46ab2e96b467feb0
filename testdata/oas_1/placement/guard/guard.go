// A wrapper is judged where work is handed in.

package guard

import "github.com/eapache/go-resiliency/breaker"

func Run(cb *breaker.Breaker, fn func() error) error { return cb.Run(fn) }
