// On a client with no timeout, the origin of the context decides.

package clients

import (
	"context"
	"net/http"
	"time"
)

func Background(target string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, target, nil)
	return untimed.Do(req) // want "R-RES-TO-X1"
}

func Todo(target string) (*http.Response, error) {
	req, _ := http.NewRequest(http.MethodGet, target, nil)
	return untimed.Do(req.WithContext(context.TODO())) // want "R-RES-TO-X1"
}

func Detached(ctx context.Context, target string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodGet, target, nil)
	return untimed.Do(req) // want "R-RES-TO-X1"
}

type tenantKey struct{}

func ValueOnBackground(target, tenant string) (*http.Response, error) {
	ctx := context.WithValue(context.Background(), tenantKey{}, tenant)
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	return untimed.Do(req) // want "R-RES-TO-X1"
}

func ContextHandedIn(ctx context.Context, target string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	return untimed.Do(req)
}

func DetachedWithTimeout(ctx context.Context, target string, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	resp, err := untimed.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Deadline(target string, by time.Time) error {
	ctx, cancel := context.WithDeadline(context.Background(), by)
	defer cancel()
	return touch(ctx, target)
}

func touch(ctx context.Context, target string) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodHead, target, nil)
	resp, err := untimed.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func BackgroundOnTimedClient(target string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, target, nil)
	return timed.Do(req)
}

func Proxy(target string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, target, nil)
		if resp, err := untimed.Do(req); err == nil {
			w.WriteHeader(resp.StatusCode)
			_ = resp.Body.Close()
		}
	}
}
