// Adapters built on one generated client are one system.

package app

import (
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/iso_x1/one_generated_client/invoices"
	"example.com/fixtures/iso_x1/one_generated_client/reminders"
)

func Wire(api *billingapi.Client, st gobreaker.Settings) (*invoices.Adapter, *reminders.Adapter) {
	cb := gobreaker.NewCircuitBreaker[*http.Response](st)
	return invoices.New(api, cb), reminders.New(api, cb)
}
