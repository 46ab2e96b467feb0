package partner

import (
	"context"
	"errors"
	"github.com/avast/retry-go/v4"
	"io"
	"net/http"
)

var ErrNotFound = errors.New("not found")

type Client struct {
	base string
	hc   *http.Client
	n    uint
}

func (c *Client) Item(ctx context.Context) ([]byte, error) {
	return retry.DoWithData(func() ([]byte, error) { // want "R-RES-RE-X2"
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return nil, err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if resp.StatusCode == http.StatusNotFound {
			return nil, ErrNotFound
		}
		return io.ReadAll(resp.Body)
	}, retry.Attempts(c.n))
}
