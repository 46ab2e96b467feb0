// Constructors that only copy what they are given.

package guard

import (
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/sony/gobreaker/v2"
)

type Config struct {
	Name     string
	Failures uint32
	OpenFor  time.Duration
	LogEvery int
}

type Guard[T any] struct {
	cb       *gobreaker.CircuitBreaker[T]
	logEvery int
}

func New[T any](cfg Config) *Guard[T] {
	return &Guard[T]{logEvery: cfg.LogEvery, cb: gobreaker.NewCircuitBreaker[T](gobreaker.Settings{
		Name:        cfg.Name,
		Timeout:     cfg.OpenFor,
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= cfg.Failures },
	})}
}

func Simple(name string, failures uint32) *Guard[any] {
	return New[any](Config{Name: name, Failures: failures})
}

type Option func(*Config)

func WithOpenFor(d time.Duration) Option { return func(c *Config) { c.OpenFor = d } }

func WithLogEvery(n int) Option { return func(c *Config) { c.LogEvery = n } }

func Build(opts ...Option) *Guard[any] {
	cfg := Config{OpenFor: time.Minute}
	for _, opt := range opts {
		opt(&cfg)
	}
	return New[any](cfg)
}

func Fixed() *breaker.Breaker {
	return breaker.New(5, 1, time.Minute) // want "R-RES-CFG-X1"
}

func Retry(attempts uint, fn func() error) error { return retry.Do(fn, retry.Attempts(attempts)) }
