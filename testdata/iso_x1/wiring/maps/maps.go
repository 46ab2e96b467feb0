// Adapters of the maps system, set up by options, structs and arguments.

package maps

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/iso_x1/wiring/guard"
)

type Client struct {
	base string
	hc   *http.Client
	log  *slog.Logger
}

type Option func(*Client)

func WithHTTPClient(hc *http.Client) Option { return func(c *Client) { c.hc = hc } }

func WithLogger(log *slog.Logger) Option { return func(c *Client) { c.log = log } }

func New(base string, opts ...Option) *Client {
	c := &Client{base: base, hc: &http.Client{Transport: &http.Transport{}}, log: slog.Default()}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

func NewOn(base string, hc *http.Client) *Client {
	return &Client{base: base, hc: hc, log: slog.Default()}
}

func (c *Client) Locate() error {
	c.log.Debug("locating")
	resp, err := c.hc.Get(c.base + "/locate")
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type Deps struct {
	Base  string
	Guard *guard.Guard
}

type Guarded struct {
	client *Client
	guard  *guard.Guard
}

func NewGuarded(d Deps) *Guarded { return &Guarded{client: New(d.Base), guard: d.Guard} }

func (g *Guarded) Locate() error { return g.guard.Run(g.client.Locate) }

type Failsafe struct {
	client *Client
	policy failsafe.Policy[any]
}

func NewFailsafe(base string, p failsafe.Policy[any]) *Failsafe {
	return &Failsafe{client: New(base), policy: p}
}

func (f *Failsafe) Locate() error { return failsafe.With(f.policy).Run(f.client.Locate) }

type Managed struct {
	client *Client
	policy *resilience.Policy
}

func NewManaged(base string, p *resilience.Policy) *Managed {
	return &Managed{client: New(base), policy: p}
}

func (m *Managed) Locate(ctx context.Context) error {
	return resilience.Do(ctx, m.policy, func(context.Context) error { return m.client.Locate() })
}
