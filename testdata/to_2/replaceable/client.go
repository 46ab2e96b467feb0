// A constant timeout is a default where an option, a caller or a decoder can replace it.

package replaceable

import (
	"context"
	"net/http"
	"time"
)

type Client struct{ http *http.Client }

type Option func(*Client)

func WithTimeout(limit time.Duration) Option { return func(c *Client) { c.http.Timeout = limit } }

func New(options ...Option) *Client {
	c := &Client{http: &http.Client{Timeout: 30 * time.Second}}
	for _, option := range options {
		option(c)
	}
	return c
}

type Mailer struct{ http *http.Client }

func NewMailer(client *http.Client) *Mailer {
	if client == nil {
		client = &http.Client{Timeout: 10 * time.Second}
	}
	return &Mailer{http: client}
}

type Fixed struct{ http *http.Client }

func NewFixed() *Fixed {
	return &Fixed{http: &http.Client{Timeout: 10 * time.Second}} // want "R-RES-TO-2"
}

type Hook struct {
	URL     string
	Timeout time.Duration
}

func notify(hook *Hook) error {
	limit := hook.Timeout
	if limit <= 0 {
		limit = 5 * time.Second
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, nil)
	_, err := http.DefaultClient.Do(req)
	return err
}

func Notify(url string) error { return notify(&Hook{URL: url}) }

func Status(url string) error {
	if url == "" {
		url = "http://orders/ready"
	}
	_, err := (&http.Client{Timeout: time.Second}).Get(url)
	return err
}
