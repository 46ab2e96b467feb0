package guard

import (
	"github.com/sony/gobreaker/v2"
	"strings"
)

var all = map[string]*gobreaker.CircuitBreaker[[]byte]{}

func lookup(name string) *gobreaker.CircuitBreaker[[]byte] {
	if all[name] == nil {
		all[name] = gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: name})
	}
	return all[name]
}

func Run(name string, f func() ([]byte, error)) ([]byte, error) {
	return lookup(strings.ToLower(name)).Execute(f)
}
