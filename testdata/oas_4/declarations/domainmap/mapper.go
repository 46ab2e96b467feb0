// A path element that only starts like a core one.

package domainmap

import "example.com/fixtures/gen/billingapi"

func ID(invoice billingapi.Invoice) string { return invoice.Id }
