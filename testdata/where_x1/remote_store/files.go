// An interface named like a store whose implementation goes over the network.

package files

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type FileStore interface {
	Fetch(name string) (*http.Response, error)
}

type bucket struct{ base string }

func (b bucket) Fetch(name string) (*http.Response, error) { return http.Get(b.base + name) }

func NewBucket(base string) FileStore { return bucket{base} }

func Read(cb *gobreaker.CircuitBreaker[*http.Response], files FileStore, name string) (*http.Response, error) {
	return cb.Execute(func() (*http.Response, error) { return files.Fetch(name) })
}
