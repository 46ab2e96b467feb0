// Text is parsed into a policy setting, and the error is dropped.

package billing

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api *billingapi.ClientWithResponses
	id  string
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }

func (a *Adapter) Attempts() error {
	n, _ := strconv.ParseUint(os.Getenv("ATTEMPTS"), 10, 32) // want "R-RES-CFG-1"
	return retry.Do(a.poll, retry.Attempts(uint(n)))
}

func Breaker(text map[string]string) *gobreaker.CircuitBreaker[any] {
	wait, _ := time.ParseDuration(text["wait"])       // want "R-RES-CFG-1"
	ratio, _ := strconv.ParseFloat(text["ratio"], 64) // want "R-RES-CFG-1"
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{
		Timeout:     wait,
		ReadyToTrip: func(c gobreaker.Counts) bool { return float64(c.TotalFailures) >= ratio*float64(c.Requests) },
	})
}

func Client() *http.Client {
	seconds, _ := strconv.Atoi(os.Getenv("TIMEOUT_SECONDS")) // want "R-RES-CFG-1"
	return &http.Client{Timeout: time.Duration(seconds) * time.Second}
}

func DefaultOnError() bulkhead.Bulkhead[any] {
	n, err := strconv.Atoi(os.Getenv("SLOTS")) // want "R-RES-CFG-1"
	if err != nil {
		n = 10
	}
	return bulkhead.New[any](uint(n))
}

func KeptOnSuccess() *resty.Client {
	client := resty.New()
	if n, err := strconv.Atoi(os.Getenv("RETRIES")); err == nil { // want "R-RES-CFG-1"
		client.SetRetryCount(n)
	}
	return client
}

func OnlyLogged() *retryablehttp.Client {
	n, err := strconv.Atoi(os.Getenv("RETRIES")) // want "R-RES-CFG-1"
	if err != nil {
		slog.Warn("bad RETRIES", "error", err)
	}
	client := retryablehttp.NewClient()
	client.RetryMax = n
	return client
}

func envDuration(name string) time.Duration {
	d, _ := time.ParseDuration(os.Getenv(name)) // want "R-RES-CFG-1"
	return d
}

func ThroughHelper() *http.Client { return &http.Client{Timeout: envDuration("TIMEOUT")} }

func ThroughHelperAgain() *http.Client { return &http.Client{Timeout: envDuration("UPLOAD_TIMEOUT")} }
