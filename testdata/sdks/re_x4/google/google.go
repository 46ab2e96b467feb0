// Cloud Storage retries its idempotent operations until their context ends.
package google

import (
	"context"
	"net/http"
	"time"

	"cloud.google.com/go/storage"
	"github.com/avast/retry-go/v4"
	"google.golang.org/api/option"
)

func Read(ctx context.Context) error {
	client, _ := storage.NewClient(ctx, option.WithHTTPClient(&http.Client{Timeout: time.Second}))
	object := client.Bucket("bucket").Object("name").Retryer(storage.WithMaxAttempts(3))
	return retry.Do(func() error { _, err := object.Attrs(ctx); return err }, retry.Attempts(2)) // want `6 requests`
}

func ReadOnce(ctx context.Context, client *storage.Client) error {
	object := client.Bucket("bucket").Object("name").Retryer(storage.WithPolicy(storage.RetryNever))
	return retry.Do(func() error { _, err := object.Attrs(ctx); return err })
}

// A delete is retried only if it has a precondition.
func Delete(ctx context.Context, client *storage.Client) error {
	return retry.Do(func() error { return client.Bucket("bucket").Object("name").Delete(ctx) })
}
