package testseam

import (
	"github.com/go-resty/resty/v2"
	"github.com/sony/gobreaker"
)

type request interface {
	SetBody(body any) request
	Post(url string) (*resty.Response, error)
}

type realRequest struct{ req *resty.Request }

func (r *realRequest) SetBody(body any) request {
	r.req = r.req.SetBody(body)
	return r
}

func (r *realRequest) Post(url string) (*resty.Response, error) {
	return r.req.Post(url) // want "has no bulkhead"
}

type requester interface{ R() request }

type realRequester struct{ client *resty.Client }

func (r *realRequester) R() request { return &realRequest{r.client.R()} }

type Hook struct {
	client  requester
	breaker *gobreaker.CircuitBreaker
}

func New(retries int, b *gobreaker.CircuitBreaker) *Hook {
	return &Hook{client: &realRequester{resty.New().SetRetryCount(retries)}, breaker: b}
}

func (h *Hook) Send(url string) error {
	_, err := h.breaker.Execute(func() (any, error) {
		return h.client.R().SetBody("hi").Post(url)
	})
	return err
}
