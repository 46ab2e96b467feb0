// A protected client does not cover a second, bare one.

package maps

import (
	"net/http"
	"time"

	"example.com/fixtures/where_1/transports/httpx"
)

type Adapter struct{ api, tiles *http.Client }

func New(size int, limit time.Duration) *Adapter {
	return &Adapter{api: httpx.NewClient("maps", size, limit), tiles: &http.Client{Timeout: limit}}
}

func (a *Adapter) Route(u string) (*http.Response, error) { return a.api.Get(u) }

func (a *Adapter) Tile(u string) (*http.Response, error) {
	return a.tiles.Get(u) // want "R-RES-WHERE-1"
}
