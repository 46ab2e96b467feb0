// Handlers of each framework that hold their request while they poll.

package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"

	"example.com/fixtures/gen/stockpb"
)

func (s *Server) Plain(w http.ResponseWriter, r *http.Request) {
	for { // want "R-RES-ASYNC-X1"
		state, err := s.state(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		if state == "done" {
			return
		}
		time.Sleep(time.Second)
	}
}

func (s *Server) Gin(c *gin.Context) {
	for range 30 { // want "R-RES-ASYNC-X1"
		if state, _ := s.state(c); state == "done" {
			c.Status(http.StatusOK)
			return
		}
		time.Sleep(200 * time.Millisecond)
	}
	c.Status(http.StatusGatewayTimeout)
}

func (s *Server) Echo(c echo.Context) error {
	ctx := c.Request().Context()
	tick := time.NewTicker(s.every)
	defer tick.Stop()
	for { // want "R-RES-ASYNC-X1"
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
			if state, err := s.state(ctx); err != nil || state != "running" {
				return err
			}
		}
	}
}

func (s *Server) Fiber(c *fiber.Ctx) error { return s.await(c.UserContext()) }

func (s *Server) await(ctx context.Context) (err error) {
	state := "running"
	for state == "running" { // want "R-RES-ASYNC-X1"
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(s.every):
		}
		if state, err = s.state(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) Chi(r chi.Router) {
	r.Post("/exports", func(w http.ResponseWriter, _ *http.Request) {
		for range time.Tick(time.Second) { // want "R-RES-ASYNC-X1"
			resp, err := s.hc.Head(s.base + "/export")
			if err != nil {
				return
			}
			if resp.StatusCode != http.StatusAccepted {
				w.WriteHeader(resp.StatusCode)
				return
			}
		}
	})
}

type Stock struct {
	stockpb.UnimplementedStockServer
	warehouse stockpb.StockClient
}

func (s *Stock) GetItem(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	for { // want "R-RES-ASYNC-X1"
		item, err := s.warehouse.GetItem(ctx, in)
		if err != nil || item.GetCount() > 0 {
			return item, err
		}
		time.Sleep(time.Second)
	}
}
