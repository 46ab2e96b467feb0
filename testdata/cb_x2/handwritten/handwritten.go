// Breakers written by hand, whatever they are called.

package handwritten

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

var ErrOpen = errors.New("circuit is open")

type phase int

const (
	closed phase = iota
	open
	halfOpen
)

type Circuit struct { // want "R-RES-CB-X2"
	mu        sync.Mutex
	phase     phase
	failures  int
	threshold int
	openedAt  time.Time
	coolDown  time.Duration
}

func (c *Circuit) Do(fn func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.phase == open {
		if time.Since(c.openedAt) < c.coolDown {
			return ErrOpen
		}
		c.phase = halfOpen
	}
	if err := fn(); err != nil {
		c.failures++
		if c.phase == halfOpen || c.failures >= c.threshold {
			c.phase, c.openedAt = open, time.Now()
		}
		return err
	}
	c.phase, c.failures = closed, 0
	return nil
}

type Fuse[T any] struct { // want "R-RES-CB-X2"
	blown atomic.Bool
	errs  atomic.Int32
	until atomic.Int64
	limit int32
	rest  time.Duration
}

func (f *Fuse[T]) Call(ctx context.Context, fn func(context.Context) (T, error)) (T, error) {
	if f.blown.Load() && time.Now().UnixNano() < f.until.Load() {
		var zero T
		return zero, ErrOpen
	}
	v, err := fn(ctx)
	if err == nil {
		f.errs.Store(0)
		f.blown.Store(false)
	} else if f.errs.Add(1) >= f.limit {
		f.until.Store(time.Now().Add(f.rest).UnixNano())
		f.blown.Store(true)
	}
	return v, err
}

type AskFirstBreaker struct { // want "R-RES-CB-X2"
	state        string
	failureCount int
	maxFailures  int
	lastFailure  time.Time
	resetAfter   time.Duration
}

func (b *AskFirstBreaker) Allow() bool {
	if b.state == "open" && time.Since(b.lastFailure) > b.resetAfter {
		b.state = "half-open"
	}
	return b.state != "open"
}

func (b *AskFirstBreaker) RecordSuccess() { b.state, b.failureCount = "closed", 0 }

func (b *AskFirstBreaker) RecordFailure() {
	b.failureCount++
	b.lastFailure = time.Now()
	if b.failureCount >= b.maxFailures {
		b.state = "open"
	}
}

type Shield struct { // want "R-RES-CB-X2"
	next    http.RoundTripper
	down    bool
	misses  int
	limit   int
	retryAt time.Time
}

func (s *Shield) RoundTrip(req *http.Request) (*http.Response, error) {
	if s.down && time.Now().Before(s.retryAt) {
		return nil, ErrOpen
	}
	resp, err := s.next.RoundTrip(req)
	if err != nil {
		if s.misses++; s.misses >= s.limit {
			s.down, s.retryAt = true, time.Now().Add(time.Minute)
		}
		return nil, err
	}
	s.down, s.misses = false, 0
	return resp, nil
}
