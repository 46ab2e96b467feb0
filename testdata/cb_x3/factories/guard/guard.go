// A project's own factories: a generic wrapper, an interface, and one that registers what it makes.

package guard

import (
	"sync"

	"github.com/sony/gobreaker/v2"
)

type Guard[T any] struct{ cb *gobreaker.CircuitBreaker[T] }

func For[T any](name string) *Guard[T] {
	return &Guard[T]{cb: gobreaker.NewCircuitBreaker[T](gobreaker.Settings{Name: name})}
}

func (g *Guard[T]) Run(fn func() (T, error)) (T, error) { return g.cb.Execute(fn) }

type Runner interface {
	Run(fn func() (int, error)) (int, error)
}

func NewRunner(name string) Runner { return For[int](name) }

var (
	mu    sync.Mutex
	named = map[string]*Guard[int]{}
)

func Named(name string) *Guard[int] {
	mu.Lock()
	defer mu.Unlock()
	if g, ok := named[name]; ok {
		return g
	}
	g := For[int](name)
	named[name] = g
	return g
}
