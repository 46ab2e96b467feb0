// A constant loopback address is no external system; names that resemble one are.

package sidecar

import (
	"context"
	"net/http"
)

const admin = "http://127.0.0.1:15000"

func Drain() (*http.Response, error) { return http.Post(admin+"/drain", "text/plain", nil) }

func Stats() (*http.Response, error) { return http.Get("http://localhost:9102/stats") }

func Config(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://[::1]:15000/config", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func Tunnel() (*http.Response, error) {
	return http.Get("https://localhost.example.com/stats") // want "R-RES-WHERE-1"
}

func Redirect() (*http.Response, error) {
	return http.Get("https://example.com/login?next=http://localhost/") // want "R-RES-WHERE-1"
}
