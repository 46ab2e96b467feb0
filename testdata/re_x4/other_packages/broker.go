// A service retries an adapter of another package through a shared wrapper.

package broker

import (
	"net/http"

	"example.com/fixtures/re_x4/other_packages/persist"
	"example.com/fixtures/re_x4/other_packages/quotes"
)

func Twice(c *quotes.Client) (*http.Response, error) {
	return persist.Get(c.Persistent) // want "R-RES-RE-X4"
}

func Once(c *quotes.Client) (*http.Response, error) { return persist.Get(c.Once) }

type Source interface {
	Latest() (float64, error)
}

func Unknown(s Source) (float64, error) { return persist.Get(s.Latest) }
