// A package that is not listed is not core.

package view

import "example.com/fixtures/gen/billingapi"

type Order struct{ Total billingapi.Money }
