// Package breakers keeps the service's circuit breakers in one place.
package breakers

import (
	"time"

	"github.com/sony/gobreaker/v2"
)

var registry = map[string]*gobreaker.CircuitBreaker[any]{
	"rates": gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "default", Timeout: 20 * time.Second}),
}

// Get returns the breaker registered under name.
func Get(name string) *gobreaker.CircuitBreaker[any] {
	return registry[name]
}
