// A shared back-off, a factory, and a retry that takes either.

package pacing

import (
	"context"

	"github.com/cenkalti/backoff/v4"
)

var Default = backoff.NewExponentialBackOff()

func Fresh() backoff.BackOff { return backoff.NewExponentialBackOff() }

func Run(ctx context.Context, b backoff.BackOff, fn func() error) error {
	return backoff.Retry(fn, backoff.WithContext(b, ctx))
}
