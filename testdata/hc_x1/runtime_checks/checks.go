// The runtime's health checks cache their probe; its policies do not.

package runtimechecks

import (
	"context"
	"fmt"
	"net/http"

	"github.com/reslint/reslint/runtime/health"
	"github.com/reslint/reslint/runtime/resilience"
)

type Partner struct {
	base string
	hc   *http.Client
}

func (p *Partner) ask(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodHead, p.base, nil)
	_, err := p.hc.Do(req)
	return err
}

func Mount(mux *http.ServeMux, cfg resilience.Config, p *Partner) error {
	check, err := health.NewCheck(cfg, p.ask)
	if err != nil {
		return err
	}
	mux.Handle("GET /readyz", health.Handler(check))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, check.Result(r.Context()))
	})
	return nil
}

func MountUnderPolicy(mux *http.ServeMux, policy *resilience.Policy, p *Partner) {
	mux.HandleFunc("GET /ready", func(w http.ResponseWriter, r *http.Request) {
		err := resilience.Do(r.Context(), policy, func(ctx context.Context) error {
			req, _ := http.NewRequestWithContext(ctx, http.MethodHead, p.base, nil)
			_, err := p.hc.Do(req) // want "R-RES-HC-X1"
			return err
		})
		if err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}
