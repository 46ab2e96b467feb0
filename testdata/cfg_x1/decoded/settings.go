// A library's settings are defaults inside a struct that a decoder fills, or when nobody gave the value.

package decoded

import (
	"time"

	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/sony/gobreaker/v2"
)

type Config struct {
	Breaker gobreaker.Settings `yaml:"breaker"`
	Probes  uint
}

func (c *Config) ApplyDefaults() { c.Breaker = gobreaker.Settings{Timeout: time.Minute} }

func OneOf(c Config) circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithSuccessThresholdRatio(1, c.Probes).Build()
}

func TwoOf(c Config) circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithSuccessThresholdRatio(2, c.Probes).Build() // want "R-RES-CFG-X1"
}

type Limits struct{ OpenFor time.Duration }

func withDefaults(limits Limits) Limits {
	if limits.OpenFor == 0 {
		limits.OpenFor = time.Minute
	}
	return limits
}

func Unset() *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Timeout: withDefaults(Limits{}).OpenFor})
}
