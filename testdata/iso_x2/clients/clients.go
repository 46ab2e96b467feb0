// Adapters whose clients draw on the process-wide pool, and adapters with their own.

package clients

import (
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/reslint/reslint/runtime/resilience"
)

type Bare struct{ hc *http.Client }

func (a *Bare) Fetch(target string) (*http.Response, error) { return a.hc.Get(target) }

func NewBare(limit time.Duration) *Bare {
	return &Bare{hc: &http.Client{Timeout: limit}} // want "R-RES-ISO-X2"
}

type Default struct{ hc *http.Client }

func (a *Default) Fetch(target string) (*http.Response, error) { return a.hc.Get(target) }

func NewDefault() *Default {
	return &Default{hc: http.DefaultClient} // want "R-RES-ISO-X2"
}

type Borrowing struct{ hc *http.Client }

func (a *Borrowing) Fetch(target string) (*http.Response, error) { return a.hc.Get(target) }

func NewBorrowing() *Borrowing {
	return &Borrowing{hc: &http.Client{Transport: http.DefaultTransport}} // want "R-RES-ISO-X2"
}

type Direct struct{ base string }

func (a *Direct) Send(req *http.Request) (*http.Response, error) {
	return http.DefaultClient.Do(req) // want "R-RES-ISO-X2"
}

func (a *Direct) Fetch() (*http.Response, error) {
	return http.Get(a.base) // want "R-RES-ISO-X2"
}

type Own struct{ hc *http.Client }

func (a *Own) Fetch(target string) (*http.Response, error) { return a.hc.Get(target) }

func NewOwn(conns int) *Own {
	return &Own{hc: &http.Client{Transport: &http.Transport{MaxConnsPerHost: conns}}}
}

func NewCloned() *Own {
	return &Own{hc: &http.Client{Transport: http.DefaultTransport.(*http.Transport).Clone()}}
}

func NewAssigned() *Own {
	hc := &http.Client{}
	hc.Transport = &http.Transport{}
	return &Own{hc: hc}
}

func NewOnTransport(rt http.RoundTripper) *Own { return &Own{hc: &http.Client{Transport: rt}} }

func NewHandedIn(hc *http.Client) *Own { return &Own{hc: hc} }

func NewFromRuntime(cfg resilience.Config) *Own { return &Own{hc: resilience.NewHTTPClient(cfg)} }

type Resty struct{ client *resty.Client }

func NewResty() *Resty { return &Resty{client: resty.New()} }

func (a *Resty) Fetch(target string) (*resty.Response, error) { return a.client.R().Get(target) }
