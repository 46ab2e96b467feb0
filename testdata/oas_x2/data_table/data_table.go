package urltable

import (
	"context"
	"net/http"

	"golang.org/x/sync/semaphore"
)

var fallback = map[string]string{
	"com": "https://com.example/",
	"org": "https://org.example/",
}

type Client struct {
	servers map[string]string
	permits map[string]*semaphore.Weighted
	http    *http.Client
	size    int64
}

func (c *Client) UseFallback() {
	for tld, url := range fallback {
		c.servers[tld] = url
	}
}

func (c *Client) Check(ctx context.Context, tld string) error {
	server := c.servers[tld]
	s, ok := c.permits[server]
	if !ok {
		s = semaphore.NewWeighted(c.size)
		c.permits[server] = s
	}
	if err := s.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.Release(1)
	_, err := c.http.Get(server)
	return err
}
