package partner

import (
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/hashicorp/go-retryablehttp"
	"net/http"
)

func New(cb circuitbreaker.CircuitBreaker[*http.Response]) *http.Client {
	r := retryablehttp.NewClient()
	r.HTTPClient.Transport = failsafehttp.NewRoundTripper(nil, cb)
	return r.StandardClient()
}

func Bad(cb circuitbreaker.CircuitBreaker[*http.Response]) *http.Client {
	return &http.Client{Transport: failsafehttp.NewRoundTripper(&retryablehttp.RoundTripper{Client: retryablehttp.NewClient()}, cb)} // want "R-RES-GO-2"
}
