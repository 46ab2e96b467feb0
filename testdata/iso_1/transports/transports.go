// Transports made per call, and clients made per call on a transport that lasts.

package transports

import (
	"crypto/tls"
	"net/http"
	"net/url"
	"sync"
	"time"
)

type Archive struct {
	base   string
	tls    *tls.Config
	limit  time.Duration
	shared *http.Transport
}

func drain(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (a *Archive) Literal() error {
	hc := &http.Client{
		Timeout:   a.limit,
		Transport: &http.Transport{TLSClientConfig: a.tls}, // want "R-RES-ISO-1"
	}
	return drain(hc.Get(a.base))
}

func (a *Archive) Cloned(proxy *url.URL) error {
	tr := a.shared.Clone() // want "R-RES-ISO-1"
	tr.Proxy = http.ProxyURL(proxy)
	return drain((&http.Client{Transport: tr}).Get(a.base))
}

func (a *Archive) Direct(req *http.Request) error {
	tr := &http.Transport{TLSClientConfig: a.tls} // want "R-RES-ISO-1"
	return drain(tr.RoundTrip(req))
}

func (a *Archive) EachTurn(names <-chan string) {
	for name := range names {
		tr := &http.Transport{TLSClientConfig: a.tls} // want "R-RES-ISO-1"
		hc := http.Client{Transport: tr}
		_ = drain(hc.Get(a.base + name))
	}
}

func (a *Archive) client() *http.Client {
	return &http.Client{Timeout: a.limit, Transport: &http.Transport{TLSClientConfig: a.tls}}
}

func (a *Archive) ThroughHelper() error {
	hc := a.client() // want "R-RES-ISO-1"
	return drain(hc.Get(a.base))
}

func (a *Archive) SharedTransport() error {
	hc := &http.Client{Transport: a.shared, Timeout: a.limit}
	return drain(hc.Get(a.base))
}

func (a *Archive) DefaultTransport() error {
	hc := &http.Client{Timeout: a.limit}
	return drain(hc.Get(a.base))
}

type bearer struct {
	token string
	next  http.RoundTripper
}

func (b bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+b.token)
	return b.next.RoundTrip(req)
}

func (a *Archive) DecoratedSharedTransport(token string) error {
	hc := &http.Client{Transport: bearer{token: token, next: a.shared}}
	return drain(hc.Get(a.base))
}

func (a *Archive) DecoratedFreshTransport(token string) error {
	tr := &http.Transport{TLSClientConfig: a.tls} // want "R-RES-ISO-1"
	hc := &http.Client{Transport: bearer{token: token, next: tr}}
	return drain(hc.Get(a.base))
}

func (a *Archive) Worker(names <-chan string) {
	hc := a.client()
	for name := range names {
		_ = drain(hc.Get(a.base + name))
	}
}

func (a *Archive) RotateCertificates(cfg *tls.Config) {
	a.shared = &http.Transport{TLSClientConfig: cfg}
}

type Overwriting struct {
	tls *tls.Config
	hc  *http.Client
}

func (o *Overwriting) Fetch(target string) error {
	o.hc = &http.Client{Transport: &http.Transport{TLSClientConfig: o.tls}} // want "R-RES-ISO-1"
	return drain(o.hc.Get(target))
}

type Lazy struct {
	once sync.Once
	hc   *http.Client
}

func (l *Lazy) Fetch(target string) error {
	l.once.Do(func() { l.hc = &http.Client{Transport: &http.Transport{}} })
	return drain(l.hc.Get(target))
}

var pooled = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 8}}

func Pooled(target string) error { return drain(pooled.Get(target)) }
