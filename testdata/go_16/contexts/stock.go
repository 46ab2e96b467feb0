package stock

import (
	"context"
	"net/http"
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

func send(ctx context.Context) error {
	resp, err := get(ctx)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func OverwriteInCallback(ctx context.Context, timeout time.Duration) error {
	return retry.Do(func() error {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout) // want "R-RES-GO-16"
		defer cancel()
		return send(ctx)
	})
}

func ShadowInCallback(ctx context.Context, timeout time.Duration) error {
	return retry.Do(func() error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return send(ctx)
	})
}

func OverwriteRequest(req *http.Request, timeout time.Duration) (resp *http.Response, err error) {
	for range 3 {
		ctx, cancel := context.WithTimeout(req.Context(), timeout) // want "R-RES-GO-16"
		defer cancel()
		req = req.WithContext(ctx)
		if resp, err = http.DefaultClient.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func CopyRequest(req *http.Request, timeout time.Duration) (resp *http.Response, err error) {
	for range 3 {
		ctx, cancel := context.WithTimeout(req.Context(), timeout)
		defer cancel()
		if resp, err = http.DefaultClient.Do(req.WithContext(ctx)); err == nil {
			break
		}
	}
	return resp, err
}

func PassToRecursion(ctx context.Context, timeout time.Duration, retriesLeft int) error {
	ctx, cancel := context.WithTimeout(ctx, timeout) // want "R-RES-GO-16"
	defer cancel()
	if err := send(ctx); err == nil || retriesLeft == 0 {
		return err
	}
	return PassToRecursion(ctx, timeout, retriesLeft-1)
}

type Job struct{ ctx context.Context }

func (j *Job) RestoreParent(timeout time.Duration) (err error) {
	parent := j.ctx
	for range 3 {
		var cancel context.CancelFunc
		j.ctx, cancel = context.WithTimeout(j.ctx, timeout)
		err = send(j.ctx)
		cancel()
		if j.ctx = parent; err == nil {
			break
		}
	}
	return err
}

func DeriveOnce(ctx context.Context, timeout time.Duration) (err error) {
	for range 3 {
		if _, hasDeadline := ctx.Deadline(); !hasDeadline {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		if err = send(ctx); err == nil {
			break
		}
	}
	return err
}
