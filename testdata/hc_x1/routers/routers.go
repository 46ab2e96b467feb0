// Health routes of each framework that call out on every request.

package routers

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"example.com/fixtures/gen/billingapi"
)

type Server struct {
	partner string
	hc      *http.Client
	billing *billingapi.ClientWithResponses
	peer    healthpb.HealthClient
	db      *sql.DB
}

func (s *Server) Mux(mux *http.ServeMux) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if _, err := s.hc.Head(s.partner); err != nil { // want "R-RES-HC-X1"
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	mux.Handle("/internal/ready", readiness{s})
	mux.HandleFunc("/livez", func(w http.ResponseWriter, r *http.Request) {
		if s.db.PingContext(r.Context()) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	mux.HandleFunc("/health/records", s.forward)
	mux.HandleFunc("/shipping", s.forward)
	mux.HandleFunc("/orders/already", s.forward)
}

func (s *Server) forward(w http.ResponseWriter, r *http.Request) {
	if resp, err := s.hc.Head(s.partner + r.URL.Path); err == nil {
		w.WriteHeader(resp.StatusCode)
	}
}

type readiness struct{ s *Server }

func (h readiness) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, err := h.s.billing.GetHealthWithResponse(r.Context()); err != nil { // want "R-RES-HC-X1"
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

const readyPath = "/readyz"

func (s *Server) Chi(r chi.Router) { r.Get(readyPath, s.report) }

func (s *Server) report(w http.ResponseWriter, r *http.Request) {
	if s.askPeer(r.Context()) != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func (s *Server) askPeer(ctx context.Context) error {
	_, err := s.peer.Check(ctx, &healthpb.HealthCheckRequest{}) // want "R-RES-HC-X1"
	return err
}

func (s *Server) Gin(r *gin.Engine) { r.Group("/v1").GET("/ping", gin.Recovery(), s.ginHandler()) }

func (s *Server) ginHandler() gin.HandlerFunc {
	return func(c *gin.Context) {
		if _, err := s.hc.Head(s.partner); err != nil { // want "R-RES-HC-X1"
			c.Status(http.StatusServiceUnavailable)
		}
	}
}

func (s *Server) Echo(e *echo.Echo) {
	e.GET("/health", func(echo.Context) error {
		var g errgroup.Group
		g.Go(s.db.Ping)
		g.Go(func() error {
			_, err := s.hc.Head(s.partner) // want "R-RES-HC-X1"
			return err
		})
		return g.Wait()
	})
}

func (s *Server) Fiber(app *fiber.App) {
	app.Get("/live", func(*fiber.Ctx) error {
		_, err := s.hc.Head(s.partner) // want "R-RES-HC-X1"
		return err
	})
}
