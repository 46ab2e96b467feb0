// Helpers that look a policy up by their parameter, and ones that only label.

package guard

import (
	"log/slog"
	"sync"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/sony/gobreaker/v2"
)

type Manager struct {
	mu        sync.Mutex
	byName    map[string]*breaker.Breaker
	shared    sync.Map
	tax, rest *breaker.Breaker
}

func (m *Manager) Get(name string) *breaker.Breaker {
	m.mu.Lock()
	defer m.mu.Unlock()
	cb, ok := m.byName[name]
	if !ok {
		cb = breaker.New(3, 1, time.Minute)
		m.byName[name] = cb
	}
	return cb
}

func (m *Manager) Shared(name string) *breaker.Breaker {
	v, _ := m.shared.LoadOrStore(name, breaker.New(3, 1, time.Minute))
	return v.(*breaker.Breaker)
}

func (m *Manager) Run(name string, fn func() error) error { return m.Get(name).Run(fn) }

func Call[T any](m *Manager, name string, fn func() (T, error)) (out T, err error) {
	err = m.Run(name, func() (err error) {
		out, err = fn()
		return err
	})
	return out, err
}

func (m *Manager) Pick(name string) *breaker.Breaker {
	switch name {
	case "tax":
		return m.tax
	default:
		return m.rest
	}
}

func Command(name string, fn func() error) error { return hystrix.Do(name, fn, nil) }

func (m *Manager) Register(name string, cb *breaker.Breaker) { m.byName[name] = cb }

func New(name string) *gobreaker.CircuitBreaker[any] {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: name})
}

func Logged(op string, cb *breaker.Breaker, fn func() error) error {
	slog.Info("calling", "op", op)
	return cb.Run(fn)
}

type System string

const Tax System = "tax"

type Typed map[System]*breaker.Breaker

func (t Typed) Run(system System, fn func() error) error { return t[system].Run(fn) }
