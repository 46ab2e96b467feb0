package stock

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/avast/retry-go/v4"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

var (
	errNotFound = errors.New("not found")
	errInvalid  = errors.New("invalid request")
)

func fetch(ctx context.Context) error {
	resp, err := get(ctx)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode == http.StatusNotFound:
		return errNotFound
	case resp.StatusCode >= 500:
		return errors.New(resp.Status)
	case resp.StatusCode >= 400:
		return fmt.Errorf("%w: %s", errInvalid, resp.Status)
	}
	return nil
}

func ExcludeNotFound(ctx context.Context) error {
	return retry.Do(func() error { return fetch(ctx) }, retry.RetryIf(func(err error) bool { return !errors.Is(err, errNotFound) })) // want "R-RES-RE-X2"
}

func ExcludeClientErrors(ctx context.Context) error {
	return retry.Do(func() error { return fetch(ctx) }, retry.RetryIf(func(err error) bool {
		return !errors.Is(err, errNotFound) && !errors.Is(err, errInvalid)
	}))
}

func ExcludeNotFoundInLoop(ctx context.Context) (err error) {
	for range 3 { // want "R-RES-RE-X2"
		if err = fetch(ctx); err == nil || errors.Is(err, errNotFound) {
			break
		}
	}
	return err
}

func AwaitReadiness(address string) {
	for {
		if resp, err := http.Get(address + "/readyz"); err == nil && resp.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(time.Second)
	}
}

func ExcludeByText(ctx context.Context) (err error) {
	for range 3 {
		if err = fetch(ctx); err == nil || strings.Contains(err.Error(), "invalid") {
			break
		}
	}
	return err
}
