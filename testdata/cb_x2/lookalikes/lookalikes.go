// Types with a state, a counter and a time that are no breakers of their own.

package lookalikes

import (
	"crypto/sha256"
	"errors"
	"time"

	"github.com/sony/gobreaker/v2"
)

type CircuitBreaker struct {
	cb          *gobreaker.CircuitBreaker[any]
	state       gobreaker.State
	failures    int
	lastFailure time.Time
}

func (c *CircuitBreaker) Do(fn func() error) error {
	_, err := c.cb.Execute(func() (any, error) { return nil, fn() })
	if err != nil {
		c.failures++
		c.lastFailure = time.Now()
	}
	c.state = c.cb.State()
	return err
}

type Account struct {
	hash         [sha256.Size]byte
	locked       bool
	failedLogins int
	lockedUntil  time.Time
}

func (a *Account) Login(password string) error {
	if a.locked && time.Now().Before(a.lockedUntil) {
		return errors.New("account is locked")
	}
	if sha256.Sum256([]byte(password)) != a.hash {
		a.failedLogins++
		if a.failedLogins >= 5 {
			a.locked, a.lockedUntil = true, time.Now().Add(time.Hour)
		}
		return errors.New("wrong password")
	}
	a.locked, a.failedLogins = false, 0
	return nil
}

type LoginLockout struct {
	locked   bool
	failures int
	until    time.Time
}

func (l *LoginLockout) Allow() bool { return !l.locked || time.Now().After(l.until) }

func (l *LoginLockout) RecordFailure() {
	if l.failures++; l.failures >= 3 {
		l.locked, l.until = true, time.Now().Add(time.Minute)
	}
}

func (l *LoginLockout) RecordSuccess() { l.locked, l.failures = false, 0 }

type Monitor struct {
	healthy   bool
	failures  int
	checkedAt time.Time
}

func (m *Monitor) Observe(check func() error) error {
	err := check()
	m.checkedAt = time.Now()
	if err != nil {
		m.failures++
	} else {
		m.failures = 0
	}
	m.healthy = m.failures < 3
	return err
}

type Window struct {
	full         bool
	calls, limit int
	resetAt      time.Time
}

func (w *Window) Do(fn func() error) error {
	if time.Now().After(w.resetAt) {
		w.full, w.calls, w.resetAt = false, 0, time.Now().Add(time.Second)
	}
	if w.full {
		return errors.New("over the rate limit")
	}
	w.calls++
	w.full = w.calls >= w.limit
	return fn()
}

type BreakerSnapshot struct {
	State    string    `json:"state"`
	Failures int       `json:"failures"`
	OpenedAt time.Time `json:"opened_at"`
}

func (s BreakerSnapshot) Open() bool { return s.State == "open" }
