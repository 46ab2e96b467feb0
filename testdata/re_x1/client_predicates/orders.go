package orders

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/hashicorp/go-retryablehttp"
)

const url = "https://orders.example/orders"

func newClient(predicate retryablehttp.CheckRetry) *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.CheckRetry = predicate
	return client
}

func ExcludeOnlyWithResponse() (*http.Response, error) {
	return newClient(func(_ context.Context, resp *http.Response, _ error) (bool, error) {
		if resp == nil {
			return true, nil
		}
		return resp.Request.Method != http.MethodPost && resp.StatusCode >= 500, nil
	}).Post(url, "text/plain", nil) // want "R-RES-RE-X1"
}

func ExcludeTransportErrorsToo() (*http.Response, error) {
	return newClient(func(_ context.Context, resp *http.Response, err error) (bool, error) {
		return err == nil && resp.Request.Method != http.MethodPost && resp.StatusCode >= 500, nil
	}).Post(url, "text/plain", nil)
}

func SetRequestID(id string) (*http.Response, error) {
	req, _ := http.NewRequest(http.MethodPost, url, nil)
	req.Header.Set(middleware.RequestIDHeader, id)
	return retryablehttp.NewClient().StandardClient().Do(req) // want "R-RES-RE-X1"
}
