// Adapters that build their requests by hand, reported once each.

package vendors

import (
	"context"
	"net/http"

	"github.com/go-resty/resty/v2"
)

type Rates struct{ client *http.Client } // want "R-RES-OAS-2"

func (r Rates) Latest(ctx context.Context, base string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/latest", nil)
	if err != nil {
		return nil, err
	}
	return r.client.Do(req)
}

func (r Rates) History(base string) (*http.Response, error) { return r.client.Get(base + "/history") }

type SMS struct{ rest *resty.Client } // want "R-RES-OAS-2"

func (s SMS) Send(text string) (*resty.Response, error) {
	return s.rest.R().SetBody(text).Post("/messages")
}
