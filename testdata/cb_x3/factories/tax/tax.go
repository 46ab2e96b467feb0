// An adapter whose constructor makes its breaker.

package tax

import (
	"encoding/json"
	"errors"
	"net/http"

	"example.com/fixtures/cb_x3/factories/guard"
)

type Client struct {
	base  string
	hc    *http.Client
	guard *guard.Guard[int]
}

func Open(base string, hc *http.Client) (*Client, error) {
	if base == "" {
		return nil, errors.New("tax: no address")
	}
	return &Client{base: base, hc: hc, guard: guard.For[int]("tax")}, nil
}

func (c *Client) Rate(region string) (int, error) {
	return c.guard.Run(func() (rate int, err error) {
		resp, err := c.hc.Get(c.base + "/rates/" + region)
		if err != nil {
			return 0, err
		}
		defer resp.Body.Close()
		err = json.NewDecoder(resp.Body).Decode(&rate)
		return rate, err
	})
}
