// A constant name handed to the project's own constructor.

package billing

import "example.com/fixtures/cfg_3/own_constructor/guard"

var (
	Short   = guard.New("billing")
	Default = guard.New("default")                   // want "R-RES-CFG-3"
	Long    = guard.New("acme-billing-service-prod") // want "R-RES-CFG-3"
)
