package elsedefault

import (
	"context"
	"golang.org/x/sync/semaphore"
	"net/http"
)

type Config struct{ Concurrency int64 }

var permits *semaphore.Weighted

func Start(c Config) {
	if c.Concurrency == 0 {
		permits = semaphore.NewWeighted(10000) // The default for an unset setting
	} else {
		permits = semaphore.NewWeighted(c.Concurrency)
	}
}

func Call(ctx context.Context, c *http.Client, req *http.Request) (*http.Response, error) {
	if err := permits.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer permits.Release(1)
	return c.Do(req)
}
