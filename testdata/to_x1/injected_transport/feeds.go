// A transport that is passed in is no timeout. A client that is passed in may have one.

package feeds

import (
	"net/http"
	"time"
)

func FetchThrough(transport http.RoundTripper, url string) (*http.Response, error) {
	client := &http.Client{Transport: transport}
	return client.Get(url) // want "R-RES-TO-X1"
}

func FetchWithTimeout(transport http.RoundTripper, url string, timeout time.Duration) (*http.Response, error) {
	client := &http.Client{Transport: transport, Timeout: timeout}
	return client.Get(url)
}

func FetchWith(client *http.Client, url string) (*http.Response, error) { return client.Get(url) }

func Proxy(_ http.ResponseWriter, r *http.Request) {
	if req, err := http.NewRequestWithContext(r.Context(), http.MethodGet, "https://feeds.example.com", nil); err == nil {
		_, _ = http.DefaultClient.Do(req)
	}
}
