// Package httpapi is the shop's HTTP interface.
package httpapi

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/examples/after/internal/core/port"
	"github.com/reslint/reslint/examples/after/internal/core/usecase"
	"github.com/reslint/reslint/examples/internal/web"
)

type handler struct{ checkout *usecase.Checkout }

// Register adds the shop's routes to mux.
func Register(mux *http.ServeMux, checkout *usecase.Checkout) {
	h := handler{checkout}
	mux.HandleFunc("GET /products", h.products)
	mux.HandleFunc("GET /products/{sku}/price/{currency}", h.price)
	mux.HandleFunc("PUT /orders/{id}", h.placeOrder)
	mux.HandleFunc("GET /orders/{id}", h.order)
}

func (h handler) products(w http.ResponseWriter, r *http.Request) {
	respond(w, r, domain.Prices, nil)
}

func (h handler) price(w http.ResponseWriter, r *http.Request) {
	price, err := h.checkout.Price(r.Context(), r.PathValue("sku"), r.PathValue("currency"))
	respond(w, r, price, err)
}

func (h handler) placeOrder(w http.ResponseWriter, r *http.Request) {
	var request struct{ Customer, SKU string }
	if !web.Decode(w, r, &request) {
		return
	}
	order, err := h.checkout.Place(r.Context(), r.PathValue("id"), request.Customer, request.SKU)
	respond(w, r, order, err)
}

func (h handler) order(w http.ResponseWriter, r *http.Request) {
	order, err := h.checkout.Find(r.Context(), r.PathValue("id"))
	respond(w, r, order, err)
}

func respond(w http.ResponseWriter, r *http.Request, body any, err error) {
	switch {
	case err == nil:
		web.JSON(w, http.StatusOK, body)
	case errors.Is(err, domain.ErrInvalid):
		web.Error(w, http.StatusBadRequest, err.Error())
	case errors.Is(err, domain.ErrNotFound):
		web.Error(w, http.StatusNotFound, err.Error())
	case errors.Is(err, domain.ErrDeclined):
		web.Error(w, http.StatusPaymentRequired, err.Error())
	case errors.Is(err, domain.ErrConflict):
		web.Error(w, http.StatusConflict, err.Error())
	case errors.Is(err, port.ErrUnavailable):
		web.Error(w, http.StatusServiceUnavailable, "this request changed nothing; try again later")
	case errors.Is(err, port.ErrFailed):
		slog.WarnContext(r.Context(), "a system failed", "route", r.Pattern, "error", err)
		web.Error(w, http.StatusBadGateway, "the outcome is unknown; it is safe to repeat this request")
	default:
		slog.ErrorContext(r.Context(), "request failed", "route", r.Pattern, "error", err)
		web.Error(w, http.StatusInternalServerError, "internal error; it is safe to repeat this request")
	}
}
