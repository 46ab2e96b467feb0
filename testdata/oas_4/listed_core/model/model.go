// The settings make this package core.

package model

import "example.com/fixtures/gen/billingapi"

type Order struct {
	Total billingapi.Money // want "R-RES-OAS-4"
}
