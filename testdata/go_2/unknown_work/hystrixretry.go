package hystrixretry

import (
	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/retrier"
)

var Send func() error

func withRetries(r *retrier.Retrier) error { return r.Run(func() error { return Send() }) }

func InHelper(name string, r *retrier.Retrier) chan error {
	return hystrix.Go(name, func() error { return withRetries(r) }, nil) // want "R-RES-GO-2"
}

func Inline(name string, r *retrier.Retrier) chan error {
	return hystrix.Go(name, func() error { return r.Run(func() error { return Send() }) }, nil) // want "R-RES-GO-2"
}

func Parameter(name string, r *retrier.Retrier, send func() error) chan error {
	return hystrix.Go(name, func() error { return r.Run(func() error { return send() }) }, nil) // want "R-RES-GO-2"
}
