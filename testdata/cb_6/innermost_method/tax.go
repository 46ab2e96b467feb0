// A rejection is reported at the innermost exported method that returns it.

package tax

import (
	"fmt"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Tax struct {
	client  *http.Client
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (t *Tax) Get(url string) (*http.Response, error) { // want "R-RES-CB-6"
	return t.breaker.Execute(func() (*http.Response, error) { return t.client.Get(url) })
}

func (t *Tax) GetRates() (*http.Response, error) { return t.Get("https://tax.example.com/rates") }

func (t *Tax) getRegion(region string) (*http.Response, error) {
	resp, err := t.Get("https://tax.example.com/regions/" + region)
	if err != nil {
		return nil, fmt.Errorf("region %q: %w", region, err)
	}
	return resp, nil
}

func (t *Tax) GetHomeRegion() (*http.Response, error) { return t.getRegion("home") }

func (t *Tax) head(url string) (*http.Response, error) {
	return t.breaker.Execute(func() (*http.Response, error) { return t.client.Head(url) })
}

func (t *Tax) Exists(url string) (*http.Response, error) { return t.head(url) } // want "R-RES-CB-6"
