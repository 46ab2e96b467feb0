package nilclientpool

import (
	"net/http"
	"time"
)

func newClient(t time.Duration) *http.Client {
	return &http.Client{Timeout: t, Transport: &http.Transport{}}
}

func Fetch(c *http.Client, url string, t time.Duration) error {
	if c == nil {
		c = newClient(t)
	}
	_, err := c.Get(url)
	return err
}

type Cache struct{ c *http.Client }

func New(t time.Duration) *Cache { return &Cache{newClient(t)} }

func (c *Cache) Refresh(url string) error { return Fetch(c.c, url, 0) }
