package mailer

import (
	"net/http"

	"github.com/avast/retry-go/v4"
)

type Mailer struct {
	client   *http.Client
	attempts uint
}

type Option func(*Mailer)

func WithAttempts(attempts uint) Option { return func(m *Mailer) { m.attempts = attempts } }

func New(client *http.Client, options ...Option) *Mailer {
	m := &Mailer{client: client, attempts: 2}
	for _, option := range options {
		option(m)
	}
	return m
}

func (m *Mailer) Send(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return m.client.Get(url) }, retry.Attempts(m.attempts))
}
