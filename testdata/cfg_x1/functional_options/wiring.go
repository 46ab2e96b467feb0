// A constant reaches a retry through a functional option of another package.

package wiring

import (
	"net/http"

	"example.com/fixtures/cfg_x1/functional_options/mailer"
)

func NewFixed(client *http.Client) *mailer.Mailer {
	return mailer.New(client, mailer.WithAttempts(4)) // want "R-RES-CFG-X1"
}

func NewConfigured(client *http.Client, attempts uint) *mailer.Mailer {
	return mailer.New(client, mailer.WithAttempts(attempts))
}
