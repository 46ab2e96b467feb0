package stock

import (
	"context"
	"net/http"
	"time"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func send(ctx context.Context) error {
	resp, err := get(ctx)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Recurse(ctx context.Context) {
	if send(ctx) != nil {
		Recurse(ctx) // want "R-RES-WHERE-3"
	}
}

func ReauthenticateWithoutLimit(ctx context.Context, logIn func() error) (*http.Response, error) {
	for { // want "R-RES-WHERE-3"
		resp, err := get(ctx)
		if err != nil || resp.StatusCode != http.StatusUnauthorized {
			return resp, err
		}
		if err := logIn(); err != nil {
			return nil, err
		}
	}
}

func ReauthenticateOnce(ctx context.Context, logIn func() error) (*http.Response, error) {
	for isFresh := false; ; isFresh = true {
		resp, err := get(ctx)
		if err != nil || resp.StatusCode != http.StatusUnauthorized || isFresh {
			return resp, err
		}
		if err := logIn(); err != nil {
			return nil, err
		}
	}
}

func shouldRetry(err error, attempt int) bool { return err != nil && attempt < 3 }

func LimitInHelper(ctx context.Context) {
	for attempt := 1; shouldRetry(send(ctx), attempt); attempt++ {
	}
}

func repeatUntil(stop <-chan struct{}, operation func() error) {
	for operation() != nil {
		select {
		case <-stop:
			return
		case <-time.After(time.Second):
		}
	}
}

func StopAtDeadline(ctx context.Context, timeout time.Duration) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	repeatUntil(limited.Done(), func() error { return send(ctx) })
}

func StopAtCancellation(ctx context.Context) {
	repeatUntil(ctx.Done(), func() error { return send(ctx) }) // want "R-RES-WHERE-3"
}
