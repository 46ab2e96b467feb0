package callersdeadline

import (
	"context"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
)

func Fetch(ctx context.Context, client *http.Client, url string) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return persist(ctx, client, url)
}

func persist(ctx context.Context, client *http.Client, url string) (*http.Response, error) {
	return backoff.Retry(ctx, func() (*http.Response, error) { return client.Get(url) })
}
