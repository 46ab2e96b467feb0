// Package httpapi is the shop's HTTP interface.
package httpapi

import (
	"errors"
	"net/http"

	"golang.org/x/time/rate"

	"github.com/reslint/reslint/examples/before/internal/core/domain"
	"github.com/reslint/reslint/examples/before/internal/core/usecase"
	"github.com/reslint/reslint/examples/internal/web"
)

func New(checkout *usecase.Checkout) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /products", func(w http.ResponseWriter, _ *http.Request) {
		respond(w, domain.Prices, nil)
	})
	mux.HandleFunc("GET /products/{sku}/price/{currency}", func(w http.ResponseWriter, r *http.Request) {
		cents, err := checkout.Price(r.Context(), r.PathValue("sku"), r.PathValue("currency"))
		respond(w, map[string]int64{"cents": cents}, err)
	})
	mux.HandleFunc("PUT /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Customer, SKU string }
		if web.Decode(w, r, &body) {
			order, err := checkout.Place(r.Context(), r.PathValue("id"), body.Customer, body.SKU)
			respond(w, order, err)
		}
	})
	mux.HandleFunc("GET /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		order, err := checkout.Orders.Find(r.Context(), r.PathValue("id"))
		respond(w, order, err)
	})
	return limitRate(mux)
}

func limitRate(next http.Handler) http.Handler {
	limiter := rate.NewLimiter(500, 1000)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !limiter.Allow() {
			web.Error(w, http.StatusTooManyRequests, "slow down")
			return
		}
		next.ServeHTTP(w, r)
	})
}

func respond(w http.ResponseWriter, body any, err error) {
	switch {
	case err == nil:
		web.JSON(w, http.StatusOK, body)
	case errors.Is(err, domain.ErrNotFound):
		web.Error(w, http.StatusNotFound, err.Error())
	default:
		web.Error(w, http.StatusInternalServerError, "something went wrong")
	}
}
