package optionpolicy

import (
	"net"
	"net/http"
	"time"

	"github.com/sony/gobreaker"
)

type Sender struct {
	cb *gobreaker.CircuitBreaker
	hc *http.Client
}

type Option func(*Sender)

func WithBreaker(cb *gobreaker.CircuitBreaker) Option { return func(s *Sender) { s.cb = cb } }
func WithClient(hc *http.Client) Option               { return func(s *Sender) { s.hc = hc } }

func New(opts ...Option) *Sender {
	s := &Sender{cb: gobreaker.NewCircuitBreaker(gobreaker.Settings{Name: "mail", MaxRequests: 2})}
	for _, o := range opts {
		o(s)
	}
	if s.hc == nil {
		s.hc = standardClient()
	}
	return s
}

func standardClient() *http.Client {
	return &http.Client{Transport: &http.Transport{
		DialContext: (&net.Dialer{Timeout: 9 * time.Second}).DialContext,
	}}
}

var spare = &http.Client{Timeout: 9 * time.Second}

func Get(hc *http.Client, url string) (*http.Response, error) {
	if hc == nil {
		hc = spare
	}
	return hc.Get(url)
}

func (s *Sender) Send(url string) (*http.Response, error) { return s.hc.Get(url) }
