// Limiters on outbound calls, log lines and workers.

package api

import (
	"context"
	"log"
	"log/slog"
	"net/http"

	"golang.org/x/time/rate"

	"example.com/fixtures/gen/billingapi"
)

type Server struct {
	quota, logs *rate.Limiter
	api         *billingapi.ClientWithResponses
}

func (s *Server) Invoice(w http.ResponseWriter, r *http.Request) {
	if err := s.fetch(r.Context(), r.PathValue("id")); err != nil {
		if s.logs.Allow() {
			slog.Error("fetch", "error", err)
		}
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (s *Server) fetch(ctx context.Context, id string) error {
	if err := s.quota.Wait(ctx); err != nil {
		return err
	}
	_, err := s.api.GetInvoiceWithResponse(ctx, id)
	return err
}

func (s *Server) AccessLog(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.logs.Allow() {
			log.Println(r.URL.Path)
		}
		next.ServeHTTP(w, r)
	})
}

type Paced struct {
	Quota *rate.Limiter
	Next  http.RoundTripper
}

func (p Paced) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := p.Quota.Wait(req.Context()); err != nil {
		return nil, err
	}
	return p.Next.RoundTrip(req)
}

func Work(ctx context.Context, pace *rate.Limiter, jobs <-chan func()) {
	for job := range jobs {
		if pace.Wait(ctx) != nil {
			return
		}
		job()
	}
}

type Access interface{ Allow(user string) bool }

func Authorize(access Access) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !access.Allow(r.Header.Get("User")) {
			w.WriteHeader(http.StatusForbidden)
		}
	}
}
