// Responses that outlive their request's context, and ones that are safe to return.

package responses

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
)

type Client struct {
	base  string
	hc    *http.Client
	limit time.Duration
}

func (c *Client) Timeout(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	if err != nil {
		return nil, err
	}
	return c.hc.Do(req) // want "R-RES-GO-6"
}

func (c *Client) StatusChecked(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	defer cancel()
	resp, err := c.hc.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		_ = resp.Body.Close()
		return nil, errors.New(resp.Status)
	}
	return resp, nil // want "R-RES-GO-6"
}

func (c *Client) ReadOnlyOnFailure(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), c.limit)
	defer cancel()
	resp, err := c.hc.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if resp.StatusCode >= http.StatusBadRequest {
		defer resp.Body.Close()
		text, _ := io.ReadAll(resp.Body)
		return nil, errors.New(string(text))
	}
	return resp, nil // want "R-RES-GO-6"
}

func (c *Client) DeferredClosure(req *http.Request, by time.Time) (*http.Response, error) {
	ctx, cancel := context.WithDeadline(req.Context(), by)
	defer func() { cancel() }()
	return c.hc.Do(req.Clone(ctx)) // want "R-RES-GO-6"
}

func (c *Client) get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	if err != nil {
		return nil, err
	}
	return c.hc.Do(req)
}

func (c *Client) ThroughHelper(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return c.get(ctx) // want "R-RES-GO-6"
}

func (c *Client) InsideBreaker(ctx context.Context, cb *gobreaker.CircuitBreaker[*http.Response]) (*http.Response, error) {
	return cb.Execute(func() (*http.Response, error) {
		ctx, cancel := context.WithTimeout(ctx, c.limit)
		defer cancel()
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
		return c.hc.Do(req) // want "R-RES-GO-6"
	})
}

func (c *Client) Buffered(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	resp, err := c.get(ctx)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var body bytes.Buffer
	if _, err := body.ReadFrom(resp.Body); err != nil {
		return nil, err
	}
	resp.Body = io.NopCloser(&body)
	return resp, nil
}

func (c *Client) Decoded(ctx context.Context, into any) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	resp, err := c.get(ctx)
	if err != nil {
		return nil, err
	}
	return resp, decode(resp, into)
}

func decode(resp *http.Response, into any) error {
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

func (c *Client) CallerCancels(ctx context.Context) (*http.Response, context.CancelFunc, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	resp, err := c.get(ctx)
	return resp, cancel, err
}

func (c *Client) CancelsOtherContext(ctx context.Context, sem *semaphore.Weighted) (*http.Response, error) {
	wait, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	if err := sem.Acquire(wait, 1); err != nil {
		return nil, err
	}
	defer sem.Release(1)
	return c.get(ctx)
}

func (c *Client) RestyBuffers(ctx context.Context, rest *resty.Client) (*resty.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return rest.R().SetContext(ctx).Get(c.base)
}

func (c *Client) Runtime(ctx context.Context, p *resilience.Policy) (*http.Response, error) {
	return resilience.Call(ctx, p, c.get)
}
