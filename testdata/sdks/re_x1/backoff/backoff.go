// Versions 6 and 7 of backoff retry as version 5 does.
package backoff

import (
	"context"
	"net/http"

	backoff6 "github.com/cenkalti/backoff/v6"
	backoff7 "github.com/cenkalti/backoff/v7"
)

func Version6(ctx context.Context, url string) (*http.Response, error) {
	return backoff6.Retry(ctx, func() (*http.Response, error) { return http.PostForm(url, nil) }) // want `no idempotency key`
}

func Version7(ctx context.Context, url string) (*http.Response, error) {
	return backoff7.Retry(ctx, func() (*http.Response, error) { return http.PostForm(url, nil) }, backoff7.WithMaxTries(3)) // want `no idempotency key`
}
