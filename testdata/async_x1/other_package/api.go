// Handlers that reach a polling loop one and two packages away.

package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/fixtures/async_x1/other_package/orders"
	"example.com/fixtures/async_x1/other_package/render"
)

type API struct {
	invoices *render.Client
	orders   *orders.Service
}

func (a *API) Direct(c echo.Context) error {
	return a.invoices.Wait(c.Request().Context(), c.Param("id")) // want "R-RES-ASYNC-X1"
}

func (a *API) ThroughService(c echo.Context) error {
	return a.orders.Close(c.Request().Context(), c.Param("id")) // want "R-RES-ASYNC-X1"
}

func (a *API) AsksOnce(c echo.Context) error {
	ready, err := a.invoices.Ready(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, ready)
}

func (a *API) Drain(ctx context.Context, ids <-chan string) {
	for id := range ids {
		if err := a.orders.Close(ctx, id); err != nil {
			slog.Warn("order stays open", "id", id, "err", err)
		}
	}
}
