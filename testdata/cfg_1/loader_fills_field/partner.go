package partner

import (
	"net/http"
	"os"
	"strconv"
	"time"
)

type Config struct {
	Timeout time.Duration
	Port    int
}

func Load() Config {
	var c Config
	c.Timeout, _ = time.ParseDuration(os.Getenv("TIMEOUT")) // want "R-RES-CFG-1"
	return c
}

func (c *Config) loadPort() { c.Port, _ = strconv.Atoi(os.Getenv("PORT")) }

func NewHTTP(c Config) *http.Client { return &http.Client{Timeout: c.Timeout} }
