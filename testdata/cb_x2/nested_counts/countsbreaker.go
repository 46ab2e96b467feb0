package countsbreaker

import (
	"errors"
	"time"
)

type Counts struct{ Failures int }

func (c *Counts) onFailure() { c.Failures++ }

type Breaker struct { // want "R-RES-CB-X2"
	open   bool
	counts Counts
	expiry time.Time
	wait   time.Duration
	trips  func(Counts) bool
}

func (b *Breaker) Execute(fn func() error) error {
	if b.open && time.Now().Before(b.expiry) {
		return errors.New("open")
	}
	err := fn()
	if err == nil {
		b.open, b.counts = false, Counts{}
		return nil
	}
	b.counts.onFailure()
	if b.trips(b.counts) {
		b.open, b.expiry = true, time.Now().Add(b.wait)
	}
	return err
}
