// Attempts that share a body, and attempts that each get a whole one.

package bodies

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
)

type Client struct {
	base     string
	hc       *http.Client
	attempts int
}

func drain(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) SharedReader(doc []byte) error {
	body := bytes.NewReader(doc)
	return retry.Do(func() error { return drain(c.hc.Post(c.base, "text/plain", body)) }) // want "R-RES-GO-3"
}

func (c *Client) SharedBuffer(ctx context.Context, p *resilience.Policy, doc any) (*http.Response, error) {
	var body bytes.Buffer
	if err := json.NewEncoder(&body).Encode(doc); err != nil {
		return nil, err
	}
	return resilience.CallIdempotent(ctx, p, func(ctx context.Context) (*http.Response, error) { // want "R-RES-GO-3"
		req, _ := http.NewRequestWithContext(ctx, http.MethodPut, c.base, &body)
		return c.hc.Do(req)
	})
}

func (c *Client) put(body io.Reader) error {
	req, _ := http.NewRequest(http.MethodPut, c.base, body)
	return drain(c.hc.Do(req))
}

func (c *Client) ReaderHandedIn(body io.Reader) error {
	return backoff.Retry(func() error { return c.put(body) }, backoff.NewExponentialBackOff()) // want "R-RES-GO-3"
}

func (c *Client) FileInLoop(file *os.File) (err error) {
	for range c.attempts { // want "R-RES-GO-3"
		if err = c.put(file); err == nil {
			break
		}
	}
	return err
}

func (c *Client) SharedRequest(doc string) error {
	req, _ := http.NewRequest(http.MethodPut, c.base, strings.NewReader(doc))
	return retry.Do(func() error { return drain(c.hc.Do(req)) }) // want "R-RES-GO-3"
}

// Clone copies the request but shares its body.
func (c *Client) ClonedRequest(ctx context.Context, file *os.File) error {
	req, _ := http.NewRequest(http.MethodPut, c.base, file)
	return retry.Do(func() error { return drain(c.hc.Do(req.Clone(ctx))) }) // want "R-RES-GO-3"
}

func (c *Client) Generated(ctx context.Context, api *billingapi.Client, id string, body io.Reader) error {
	return retry.Do(func() error { return drain(api.ReplaceInvoiceWithBody(ctx, id, "application/json", body)) }) // want "R-RES-GO-3"
}

func (c *Client) GeneratedEncodes(ctx context.Context, api *billingapi.Client, id string, body billingapi.ReplaceInvoiceJSONRequestBody) error {
	return retry.Do(func() error { return drain(api.ReplaceInvoice(ctx, id, body)) })
}

func (c *Client) Rebuilt(doc []byte) error {
	return retry.Do(func() error { return c.put(bytes.NewBuffer(doc)) })
}

func (c *Client) RebuiltInLoop(doc string) (err error) {
	for range c.attempts {
		if err = c.put(strings.NewReader(doc)); err == nil {
			break
		}
	}
	return err
}

func (c *Client) Reopened(name string) error {
	return retry.Do(func() error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		return c.put(file)
	})
}

func (c *Client) Rewound(body io.ReadSeeker) error {
	return retry.Do(func() error {
		if _, err := body.Seek(0, io.SeekStart); err != nil {
			return err
		}
		return c.put(body)
	})
}

func (c *Client) Reset(doc []byte) error {
	body := bytes.NewReader(nil)
	return retry.Do(func() error {
		body.Reset(doc)
		return c.put(body)
	})
}

func (c *Client) FromGetBody(doc []byte) error {
	req, _ := http.NewRequest(http.MethodPut, c.base, bytes.NewReader(doc))
	return retry.Do(func() (err error) {
		if req.Body, err = req.GetBody(); err != nil {
			return err
		}
		return drain(c.hc.Do(req))
	})
}

func (c *Client) NoBody() error {
	get, _ := http.NewRequest(http.MethodGet, c.base, nil)
	post, _ := http.NewRequest(http.MethodPost, c.base, http.NoBody)
	return retry.Do(func() error { return errors.Join(drain(c.hc.Do(get)), drain(c.hc.Do(post))) })
}

func (c *Client) RestyBytes(rest *resty.Client, doc []byte) (*resty.Response, error) {
	return retry.DoWithData(func() (*resty.Response, error) { return rest.R().SetBody(doc).Put(c.base) })
}

// retryablehttp buffers the reader itself.
func (c *Client) Retryable(client *retryablehttp.Client, body io.Reader) error {
	return drain(client.Post(c.base, "text/plain", body))
}

func (c *Client) OneAttempt(ctx context.Context, p *resilience.Policy, body io.Reader) error {
	return resilience.Do(ctx, p, func(context.Context) error { return c.put(body) })
}
