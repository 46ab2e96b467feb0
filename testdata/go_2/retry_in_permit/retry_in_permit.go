package retryinpermit

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

type Gate struct {
	sem  *semaphore.Weighted
	n    int
	wait time.Duration
}

func (g *Gate) Run(ctx context.Context, fn func() (*http.Response, error)) (*http.Response, error) {
	if err := g.sem.Acquire(ctx, 1); err != nil { // want "R-RES-GO-2"
		return nil, err
	}
	defer g.sem.Release(1)
	for i := 0; i <= g.n; i++ {
		resp, err := fn()
		if err != nil {
			return resp, err
		}
		if resp.StatusCode != http.StatusTooManyRequests {
			return resp, nil
		}
		time.Sleep(g.wait << i)
	}
	return nil, errors.New("busy")
}

func Get(ctx context.Context, g *Gate, c *http.Client, url string) (*http.Response, error) {
	return g.Run(ctx, func() (*http.Response, error) { return c.Get(url) })
}
