package web

import (
	"context"
	"net/http"
)

type Checker interface {
	Check(ctx context.Context) error
}

type Probe struct{ Checker Checker }

func (p *Probe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.Checker.Check(r.Context()) != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

type CacheProbe struct{ Checker Checker }

func (p *CacheProbe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.Checker.Check(r.Context()) != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

type Pinger interface {
	PingContext(ctx context.Context) error
}

type PoolProbe struct{ Pool Pinger }

func (p *PoolProbe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.Pool.PingContext(r.Context()) != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func NewFuncProbe(check func(context.Context) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if check(r.Context()) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}
