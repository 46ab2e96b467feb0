// One breaker in the decorators of two systems.

package quotes

import (
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/iso_x1/decorators/guarded"
)

type Source interface {
	Quote(symbol string) (*http.Response, error)
}

//reslint:system stocks
type Stocks struct{ client *http.Client }

func (s *Stocks) Quote(symbol string) (*http.Response, error) {
	return s.client.Get("https://stocks.example.com/" + symbol)
}

//reslint:system bonds
type Bonds struct{ client *http.Client }

func (b *Bonds) Quote(symbol string) (*http.Response, error) {
	return b.client.Get("https://bonds.example.com/" + symbol)
}

type Breaker = gobreaker.CircuitBreaker[*http.Response]

func Share(stocks *Stocks, bonds *Bonds, breaker *Breaker) (Source, Source) {
	first := guarded.New(stocks, breaker)
	return first, guarded.New(bonds, breaker) // want "bonds receives the same breaker as stocks"
}

func Separate(stocks *Stocks, bonds *Bonds, first, second *Breaker) (Source, Source) {
	return guarded.New(stocks, first), guarded.New(bonds, second)
}

func ShareInOneSystem(primary, replica *Stocks, breaker *Breaker) (Source, Source) {
	return guarded.New(primary, breaker), guarded.New(replica, breaker)
}
