package ownbreakernumbers

import (
	"errors"
	"time"
)

type Breaker struct {
	open     bool
	failures int
	openedAt time.Time
	limit    int
	cooldown time.Duration
}

func New(limit int, cooldown time.Duration) *Breaker {
	return &Breaker{limit: limit, cooldown: cooldown}
}

func (b *Breaker) Execute(fn func() error) error {
	if b.open && time.Since(b.openedAt) < b.cooldown {
		return errors.New("open")
	}
	err := fn()
	if err == nil {
		b.open, b.failures = false, 0
		return nil
	}
	b.failures++
	if b.failures >= b.limit {
		b.open, b.openedAt = true, time.Now()
	}
	return err
}

var Stock = New(5, 30*time.Second) // want "R-RES-CFG-X1"
