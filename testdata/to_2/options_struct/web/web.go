package web

import (
	"net/http"
	"time"
)

type options struct{ limit time.Duration }

type Option func(*options)

func WithLimit(limit time.Duration) Option { return func(o *options) { o.limit = limit } }

func New(opts ...Option) *http.Client {
	var o options
	for _, apply := range opts {
		apply(&o)
	}
	return &http.Client{Timeout: o.limit}
}
