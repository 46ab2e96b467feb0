// Breakers on request paths that hold the caller's faults against the system.

package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/stockpb"
)

type Cancels struct {
	cb *gobreaker.CircuitBreaker[int]
}

func NewCancels() *Cancels {
	return &Cancels{cb: gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream"})} // want "R-RES-GO-7"
}

func (h *Cancels) ask(ctx context.Context) (int, error) {
	return h.cb.Execute(func() (int, error) { return lenient(ctx) })
}

func (h *Cancels) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if code, err := h.ask(r.Context()); err == nil {
		w.WriteHeader(code)
	}
}

// A second way to the same breaker adds no second finding.
func (h *Cancels) Echo(c echo.Context) error {
	code, err := h.cb.Execute(func() (int, error) { return lenient(c.Request().Context()) })
	if err != nil {
		return err
	}
	return c.NoContent(code)
}

var notFounds = gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream"}) // want "R-RES-GO-7"

func Fiber(c *fiber.Ctx) error {
	code, err := notFounds.Execute(strict)
	if err != nil {
		return err
	}
	return c.SendStatus(code)
}

var failsafeDefault = circuitbreaker.NewWithDefaults[int]() // want "R-RES-GO-7"

func Gin(c *gin.Context) {
	if code, err := failsafe.With[int](failsafeDefault).Get(strict); err == nil {
		c.Status(code)
	}
}

func Chi(r chi.Router) {
	unfiltered := breaker.New(5, 1, time.Minute) // want "R-RES-GO-7"
	r.Get("/upstream", func(w http.ResponseWriter, r *http.Request) {
		err := unfiltered.Run(func() error {
			_, err := lenient(r.Context())
			return err
		})
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
}

func noError(err error) bool { return err == nil }

var filtersNothing = gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream", IsSuccessful: noError}) // want "R-RES-GO-7"

func FiltersNothing(w http.ResponseWriter, _ *http.Request) {
	if code, err := filtersNothing.Execute(strict); err == nil {
		w.WriteHeader(code)
	}
}

type StockProxy struct {
	stockpb.UnimplementedStockServer
	next stockpb.StockClient
	cb   *gobreaker.CircuitBreaker[*stockpb.Item]
}

func NewStockProxy(next stockpb.StockClient) *StockProxy {
	cb := gobreaker.NewCircuitBreaker[*stockpb.Item](gobreaker.Settings{Name: "stock"}) // want "R-RES-GO-7"
	return &StockProxy{next: next, cb: cb}
}

func (s *StockProxy) GetItem(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return s.cb.Execute(func() (*stockpb.Item, error) { return s.next.GetItem(ctx, in) })
}
