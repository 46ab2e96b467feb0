package app

import (
	"example.com/fixtures/go_7/breaker_via_constructor_and_layers/partner"
	"github.com/sony/gobreaker/v2"
	"net/http"
)

func Routes(m *http.ServeMux) {
	cb := gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "geo"}) // want "R-RES-GO-7"
	p := partner.New(cb)
	m.HandleFunc("/item", func(w http.ResponseWriter, r *http.Request) { p.Item(r.Context()) })
}
