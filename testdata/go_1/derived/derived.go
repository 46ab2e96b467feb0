// A timeout is derived, and the call does or does not carry it.

package derived

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"golang.org/x/sync/errgroup"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

type Client struct {
	base  string
	hc    *http.Client
	rest  *resty.Client
	rpc   healthpb.HealthClient
	db    *sql.DB
	limit time.Duration
}

func drain(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) UsesParent(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	if err := drain(c.hc.Do(req)); err != nil { // want "R-RES-GO-1"
		return err
	}
	return bounded.Err()
}

func (c *Client) Discarded(ctx context.Context) error {
	_, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return drain(c.hc.Get(c.base)) // want "R-RES-GO-1"
}

func (c *Client) CopyDropped(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	req, _ := http.NewRequest(http.MethodGet, c.base, nil)
	_ = req.WithContext(ctx)
	return drain(c.hc.Do(req)) // want "R-RES-GO-1"
}

func (c *Client) Detached(ctx context.Context, by time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, by)
	defer cancel()
	req, _ := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodGet, c.base, nil)
	return drain(c.hc.Do(req)) // want "R-RES-GO-1"
}

func (c *Client) RestyWithout(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	slog.DebugContext(ctx, "fetching", "url", c.base)
	_, err := c.rest.R().Get(c.base) // want "R-RES-GO-1"
	return err
}

func (c *Client) RPCUsesParent(ctx context.Context) error {
	_, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
	return err
}

func (c *Client) RestyWith(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	_, err := c.rest.R().SetContext(ctx).Get(c.base)
	return err
}

func (c *Client) Cloned(ctx context.Context, template *http.Request) error {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return drain(c.hc.Do(template.Clone(ctx)))
}

type traceKey struct{}

func traced(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, traceKey{}, id)
}

func (c *Client) Child(ctx context.Context, id string) error {
	bounded, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	req, _ := http.NewRequestWithContext(traced(bounded, id), http.MethodGet, c.base, nil)
	return drain(c.hc.Do(req))
}

func (c *Client) GroupChild(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	g, gctx := errgroup.WithContext(bounded)
	g.Go(func() error {
		_, err := c.rpc.Check(gctx, &healthpb.HealthCheckRequest{})
		return err
	})
	return g.Wait()
}

func (c *Client) OptionalTimeout(ctx context.Context) error {
	if c.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.limit)
		defer cancel()
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	return drain(c.hc.Do(req))
}

func (c *Client) ServedTheDatabase(ctx context.Context) error {
	dbCtx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	if _, err := c.db.ExecContext(dbCtx, "DELETE FROM stale"); err != nil {
		return err
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	return drain(c.hc.Do(req))
}

func (c *Client) DerivedAfterwards(ctx context.Context, srv *http.Server) error {
	if err := drain(c.hc.Get(c.base + "/deregister")); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return srv.Shutdown(ctx)
}
