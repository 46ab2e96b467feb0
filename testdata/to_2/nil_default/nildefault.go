package nildefault

import (
	"net/http"
	"time"
)

type Client struct{ web *http.Client }

func NewClient(timeout time.Duration) *Client { return &Client{&http.Client{Timeout: timeout}} }

type Config struct{ Client *Client }

func NewService(c Config) Config {
	if c.Client == nil {
		c.Client = NewClient(10 * time.Second) // Used only when none is configured
	}
	return c
}
