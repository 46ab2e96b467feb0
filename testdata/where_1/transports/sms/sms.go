// A policy transport is installed on resty.

package sms

import (
	"time"

	"github.com/go-resty/resty/v2"

	"example.com/fixtures/where_1/transports/httpx"
)

type Adapter struct{ rest *resty.Client }

func New(size int, limit time.Duration) *Adapter {
	return &Adapter{rest: resty.New().SetTimeout(limit).SetTransport(httpx.Guarded("sms", size))}
}

func (a *Adapter) Send(u string) error {
	_, err := a.rest.R().Post(u)
	return err
}
