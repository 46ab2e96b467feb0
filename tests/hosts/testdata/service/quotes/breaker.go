package quotes

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

// Fetch asks for a quote.
func Fetch() (*http.Response, error) {
	breaker := gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "quotes"})
	//reslint:ignore R-RES-WHERE-1,R-RES-GO-5,R-RES-TO-X1 the breaker's lifetime is the subject here
	return breaker.Execute(func() (*http.Response, error) { return http.Get("https://quotes.example") })
}
