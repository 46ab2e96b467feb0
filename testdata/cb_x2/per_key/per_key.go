package keyedbreaker

import (
	"errors"
	"time"
)

type circuit struct {
	open     bool
	failures int
	openedAt time.Time
}

type CircuitBreaker struct { // want "R-RES-CB-X2"
	byURL     map[string]*circuit
	threshold int
	cooldown  time.Duration
}

func (b *CircuitBreaker) Allow(url string) error {
	if c, ok := b.byURL[url]; ok && c.open && time.Since(c.openedAt) < b.cooldown {
		return errors.New("open")
	}
	return nil
}

func (b *CircuitBreaker) Success(url string) { delete(b.byURL, url) }

func (b *CircuitBreaker) Failure(url string) {
	c, ok := b.byURL[url]
	if !ok {
		c = &circuit{}
		b.byURL[url] = c
	}
	c.failures++
	if c.failures >= b.threshold {
		c.open, c.openedAt = true, time.Now()
	}
}
