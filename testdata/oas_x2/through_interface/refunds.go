// A constant selects a policy behind an interface.

package refunds

import (
	"example.com/fixtures/oas_x2/through_interface/circuits"
)

func Refund(runner circuits.Runner, operation func() (any, error)) (any, error) {
	return runner.Run("refunds", operation) // want "R-RES-OAS-X2"
}

func RefundForTenant(runner circuits.Runner, tenant string, operation func() (any, error)) (any, error) {
	return runner.Run(tenant, operation)
}

type Labeler interface{ Label(name string) }

func Label(labeler Labeler) { labeler.Label("refunds") }
