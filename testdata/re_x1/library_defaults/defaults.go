// resty's Backoff is a retry, and the standard library's UUIDs are new in each attempt.
package librarydefaults

import (
	"uuid"

	retry3 "github.com/avast/retry-go"
	"github.com/avast/retry-go/v4"
	"github.com/go-resty/resty/v2"
)

func Backoff(client *resty.Client, url string) error {
	return resty.Backoff(func() (*resty.Response, error) { return client.R().Post(url) }) // want `no idempotency key`
}

func StandardUUID(client *resty.Client, url string) error {
	return retry.Do(func() error { // want `new idempotency key`
		_, err := client.R().SetHeader("Idempotency-Key", uuid.NewV7().String()).Post(url)
		return err
	})
}

// In version 3, zero attempts are none.
func NoAttempt(client *resty.Client, url string) error {
	return retry3.Do(func() error { _, err := client.R().Post(url); return err }, retry3.Attempts(0))
}
