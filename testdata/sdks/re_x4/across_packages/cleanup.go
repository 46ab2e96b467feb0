// The settings of an SDK reach the callers of its adapter.
package acrosspackages

import (
	"context"

	"example.com/sdks/re_x4/across_packages/bucket"
	"github.com/avast/retry-go/v4"
)

func Single(ctx context.Context, b *bucket.Single) error {
	return retry.Do(func() error { return b.Delete(ctx) }, retry.Attempts(2))
}

func Retrying(ctx context.Context, b *bucket.Retrying) error {
	return retry.Do(func() error { return b.Delete(ctx) }, retry.Attempts(2)) // want `6 requests`
}
