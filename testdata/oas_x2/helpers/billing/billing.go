// The finding is where the constant is supplied.

package billing

import (
	"net/http"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/oas_x2/helpers/guard"
)

const system = "billing"

func GetOrCreate(m *guard.Manager, fn func() error) error {
	return m.Get("billing").Run(fn) // want "R-RES-OAS-X2"
}

func LoadOrStore(m *guard.Manager, fn func() error) error {
	return m.Shared(system).Run(fn) // want "R-RES-OAS-X2"
}

func Generic(m *guard.Manager, fn func() (int, error)) (int, error) {
	return guard.Call(m, system, fn) // want "R-RES-OAS-X2"
}

func Switch(m *guard.Manager, fn func() error) error {
	return m.Pick("tax").Run(fn) // want "R-RES-OAS-X2"
}

func Hystrix(fn func() error) error {
	return guard.Command("billing", fn) // want "R-RES-OAS-X2"
}

func run(m *guard.Manager, name string, fn func() error) error { return m.Run(name, fn) }

func Forwarded(m *guard.Manager, fn func() error) error {
	return run(m, "billing", fn) // want "R-RES-OAS-X2"
}

func MethodValue(m *guard.Manager, fn func() error) error {
	protect := m.Run
	return protect("billing", fn) // want "R-RES-OAS-X2"
}

func PerHost(m *guard.Manager, req *http.Request, fn func() error) error { return m.Run(req.Host, fn) }

func Fill(m *guard.Manager, cb *breaker.Breaker) { m.Register("billing", cb) }

func LabelsNewPolicy() *gobreaker.CircuitBreaker[any] { return guard.New("billing") }

func LabelsLogLine(cb *breaker.Breaker, fn func() error) error { return guard.Logged("send", cb, fn) }

func TypedConstant(t guard.Typed, fn func() error) error { return t.Run(guard.Tax, fn) }
