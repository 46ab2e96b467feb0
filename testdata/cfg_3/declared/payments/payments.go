// The name must be that of the system in the package's directive.

//reslint:system acme external
package payments

import "github.com/sony/gobreaker/v2"

var (
	Same  = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "acme"})
	Other = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "payments"}) // want "R-RES-CFG-3"
)
