// The name must be that of the system in the settings.

package crm

import "github.com/sony/gobreaker/v2"

var (
	Same  = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "customer"})
	Other = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "crm"}) // want "R-RES-CFG-3"
)
