package circuits

import (
	"github.com/sony/gobreaker/v2"
)

type Runner interface {
	Run(name string, operation func() (any, error)) (any, error)
}

type table map[string]*gobreaker.CircuitBreaker[any]

func NewRunner() Runner { return table{} }

func (t table) Run(name string, operation func() (any, error)) (any, error) {
	return t[name].Execute(operation)
}

func RunAudit(runner Runner, operation func() (any, error)) (any, error) {
	return runner.Run("audit", operation) // want "R-RES-OAS-X2"
}
