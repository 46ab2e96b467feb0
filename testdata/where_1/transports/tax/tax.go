// The layers sit in a transport from another package, also behind a second transport.

package tax

import (
	"net/http"
	"time"

	"example.com/fixtures/where_1/transports/httpx"
)

type Adapter struct{ direct, chained *http.Client }

func New(token string, size int, limit time.Duration) *Adapter {
	return &Adapter{
		direct:  httpx.NewClient("tax", size, limit),
		chained: &http.Client{Timeout: limit, Transport: httpx.Auth{Token: token, Next: httpx.Guarded("tax", size)}},
	}
}

func (a *Adapter) Rate(u string) (*http.Response, error) { return a.direct.Get(u) }

func (a *Adapter) File(req *http.Request) (*http.Response, error) { return a.chained.Do(req) }
