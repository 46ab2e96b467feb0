// A caller two imports away from the breaker's factory.

package quotes

import (
	"net/http"

	"example.com/fixtures/cb_x3/factories/tax"
)

func Rate(base, region string, hc *http.Client) (int, error) {
	client, err := tax.Open(base, hc) // want "R-RES-CB-X3"
	if err != nil {
		return 0, err
	}
	return client.Rate(region)
}
