package rewrap

import (
	"github.com/hashicorp/go-retryablehttp"
	"net/http"
	"strings"
)

type tracing struct{ next http.RoundTripper }

func (t tracing) RoundTrip(r *http.Request) (*http.Response, error) { return t.next.RoundTrip(r) }

type Wrapped struct{ client *http.Client }

func NewWrapped() *Wrapped {
	c := retryablehttp.NewClient().StandardClient()
	c.Transport = tracing{c.Transport}
	return &Wrapped{c}
}

func (w *Wrapped) Send() (*http.Response, error) {
	return w.client.Post("https://a.example", "text/plain", strings.NewReader("x")) // want "R-RES-RE-X1"
}

type Plain struct{ client *http.Client }

func NewPlain() *Plain { return &Plain{retryablehttp.NewClient().StandardClient()} }

func (p *Plain) Send() (*http.Response, error) {
	return p.client.Post("https://a.example", "text/plain", strings.NewReader("x")) // want "R-RES-RE-X1"
}
