// Calls with no deadline from either client or context, and calls with one from either.

package clients

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"
)

func PackageGet(target string) (*http.Response, error) {
	return http.Get(target) // want "R-RES-TO-X1"
}

func PackagePostForm(target string, form url.Values) (*http.Response, error) {
	return http.PostForm(target, form) // want "R-RES-TO-X1"
}

func NoContext(target string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req) // want "R-RES-TO-X1"
}

func ContextIgnored(_ context.Context, target string) (*http.Response, error) {
	var hc http.Client
	return hc.Head(target) // want "R-RES-TO-X1"
}

var untimed = &http.Client{}

func PackageVariable(target string) (*http.Response, error) {
	return untimed.Get(target) // want "R-RES-TO-X1"
}

var timed = &http.Client{Timeout: 5 * time.Second}

func TimedPackageVariable(target string) (*http.Response, error) { return timed.Get(target) }

func ZeroTimeout(target string) (*http.Response, error) {
	hc := &http.Client{Timeout: 0}
	return hc.Get(target) // want "R-RES-TO-X1"
}

func AssignedTimeout(target string, limit time.Duration) (*http.Response, error) {
	hc := &http.Client{}
	hc.Timeout = limit
	return hc.Get(target)
}

func ClientHandedIn(hc *http.Client, target string) (*http.Response, error) { return hc.Get(target) }

func RequestHandedIn(req *http.Request) (*http.Response, error) { return untimed.Do(req) }

type DialLimited struct{ hc *http.Client }

func NewDialLimited(limit time.Duration) *DialLimited {
	return &DialLimited{hc: &http.Client{Transport: &http.Transport{
		DialContext:         (&net.Dialer{Timeout: limit}).DialContext,
		TLSHandshakeTimeout: limit,
		IdleConnTimeout:     limit,
	}}}
}

func (d *DialLimited) Fetch(target string) (*http.Response, error) {
	return d.hc.Get(target) // want "R-RES-TO-X1"
}

type Optioned struct{ hc *http.Client }

type Option func(*Optioned)

func WithTimeout(limit time.Duration) Option { return func(o *Optioned) { o.hc.Timeout = limit } }

func NewOptioned(opts ...Option) *Optioned {
	o := &Optioned{hc: &http.Client{}}
	for _, opt := range opts {
		opt(o)
	}
	return o
}

func (o *Optioned) Fetch(target string) (*http.Response, error) { return o.hc.Get(target) }

type Exposed struct{ HTTP *http.Client }

func (e *Exposed) Fetch(target string) (*http.Response, error) { return e.HTTP.Get(target) }

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

func ThroughDoer(d Doer, target string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	return d.Do(req)
}
