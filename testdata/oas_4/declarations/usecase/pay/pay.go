// A package below a core element is core, and must not hold a client.

package pay

import (
	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shippingapi"
)

type Pay struct {
	api     billingapi.ClientWithResponsesInterface // want "R-RES-OAS-4"
	parcels *shippingapi.Client                     // want "R-RES-OAS-4"
}
