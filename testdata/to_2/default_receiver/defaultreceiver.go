package defaultreceiver

import (
	"net/http"
	"time"
)

type Config struct {
	Timeout time.Duration `yaml:"timeout"`
	made    *http.Client
}

var fallback = Config{Timeout: 10 * time.Second}

func (c *Config) client() *http.Client {
	if c.made == nil {
		c.made = &http.Client{Timeout: c.Timeout} // A yaml field
	}
	return c.made
}

func For(c *Config) *http.Client {
	if c == nil {
		return fallback.client()
	}
	return c.client()
}
