// Constructors and wrappers that only copy what they are given.

package httpx

import (
	"context"
	"net"
	"net/http"
	"time"
)

type Config struct {
	Connect, Total time.Duration
	Idle           int
}

func New(cfg Config) *http.Client {
	dialer := &net.Dialer{Timeout: cfg.Connect}
	return &http.Client{Timeout: cfg.Total, Transport: &http.Transport{DialContext: dialer.DialContext, MaxIdleConns: cfg.Idle}}
}

func Simple(seconds int) *http.Client {
	return &http.Client{Timeout: time.Duration(seconds) * time.Second}
}

type Option func(*http.Client)

func WithTimeout(d time.Duration) Option { return func(c *http.Client) { c.Timeout = d } }

func Build(opts ...Option) *http.Client {
	client := &http.Client{Timeout: 30 * time.Second}
	for _, opt := range opts {
		opt(client)
	}
	return client
}

func Within[T any](ctx context.Context, limit time.Duration, fn func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return fn(ctx)
}
