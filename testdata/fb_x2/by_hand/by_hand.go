// Failures answered with nothing, and failures answered with something true.

package byhand

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/avast/retry-go/v4"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

type Offer struct {
	ID    string
	Cents int
}

var errNotFound = errors.New("no such offer")

type Client struct {
	base    string
	hc      *http.Client
	cb      *gobreaker.CircuitBreaker[[]Offer]
	twoStep *gobreaker.TwoStepCircuitBreaker[any]
	policy  *resilience.Policy
	last    []Offer
}

func (c *Client) fetch() (offers []Offer, err error) {
	resp, err := c.hc.Get(c.base + "/offers")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusNotFound {
		return nil, errNotFound
	}
	err = json.NewDecoder(resp.Body).Decode(&offers)
	return offers, err
}

func (c *Client) guarded() ([]Offer, error) { return c.cb.Execute(c.fetch) }

func (c *Client) Nil() ([]Offer, error) {
	offers, err := c.cb.Execute(c.fetch)
	if err != nil {
		slog.Warn("offers failed", "err", err)
		return nil, nil // want "R-RES-FB-X2"
	}
	return offers, nil
}

func (c *Client) ZeroStruct() (Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		return Offer{}, nil // want "R-RES-FB-X2"
	}
	return offers[0], nil
}

func (c *Client) FalseAfterRetries() (bool, error) {
	offers, err := retry.DoWithData(c.fetch)
	if err == nil {
		return len(offers) > 0, nil
	}
	return false, nil // want "R-RES-FB-X2"
}

func (c *Client) RefusedByRuntime(ctx context.Context) (string, error) {
	offers, err := resilience.Call(ctx, c.policy, func(context.Context) ([]Offer, error) { return c.fetch() })
	switch {
	case errors.Is(err, resilience.ErrUnavailable):
		return "", nil // want "R-RES-FB-X2"
	case err != nil:
		return "", err
	}
	return offers[0].ID, nil
}

func (c *Client) RefusedByTwoStep() ([]Offer, error) {
	done, err := c.twoStep.Allow()
	if err != nil {
		return nil, nil // want "R-RES-FB-X2"
	}
	offers, err := c.fetch()
	done(err)
	return offers, err
}

func (c *Client) ComparedRefusal() (int, error) {
	offers, err := c.guarded()
	if err == gobreaker.ErrOpenState || err == gobreaker.ErrTooManyRequests {
		return 0, nil // want "R-RES-FB-X2"
	}
	return len(offers), err
}

func (c *Client) OnlyError() error {
	if _, err := c.guarded(); err != nil {
		slog.Warn("warm-up failed", "err", err)
		return nil
	}
	return nil
}

func (c *Client) Cached() ([]Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		return c.last, nil
	}
	c.last = offers
	return offers, nil
}

func (c *Client) Computed(listPrice int) (Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		return Offer{ID: "list", Cents: listPrice}, nil
	}
	return offers[0], nil
}

func (c *Client) NotFound() ([]Offer, error) {
	offers, err := c.guarded()
	if errors.Is(err, errNotFound) {
		return nil, nil
	}
	return offers, err
}

func isNotFound(err error) bool { return errors.Is(err, errNotFound) }

func (c *Client) NotFoundInsideFailure() ([]Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		if isNotFound(err) {
			return nil, nil
		}
		return nil, err
	}
	return offers, nil
}

func (c *Client) EmptyAnswer() (*Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		return nil, err
	}
	if len(offers) == 0 {
		return nil, nil
	}
	return &offers[0], nil
}

func (c *Client) AnotherError() (int, error) {
	offers, err := c.guarded()
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(offers[0].ID)
	if err != nil {
		return 0, nil
	}
	return n, nil
}

func (c *Client) Unprotected() ([]Offer, error) {
	offers, err := c.fetch()
	if err != nil {
		return nil, nil
	}
	return offers, nil
}

func (c *Client) CallersFallback(answerOtherwise func()) ([]Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		answerOtherwise()
		return nil, nil
	}
	return offers, nil
}

func (c *Client) CallersHook(onError func(error), cancel context.CancelFunc) ([]Offer, error) {
	offers, err := c.guarded()
	if err != nil {
		onError(err)
		cancel()
		return nil, nil // want "R-RES-FB-X2"
	}
	return offers, nil
}
