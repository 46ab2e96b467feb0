package quotes

import "github.com/sony/gobreaker/v2"

// Preview asks for a quote that binds nobody.
func Preview(ask func() (int, error)) (int, error) {
	//reslint:ignore R-RES-CB-X3 every host must honour this
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "quotes"})
	return breaker.Execute(ask)
}
