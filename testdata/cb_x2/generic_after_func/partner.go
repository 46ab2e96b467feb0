package partner

import (
	"errors"
	"sync"
	"time"
)

type Breaker[T any] struct { // want "R-RES-CB-X2"
	mu       sync.Mutex
	state    int
	failures int
	cooldown time.Duration
}

func (b *Breaker[T]) Call(f func() (T, error)) (v T, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.state == 1 {
		return v, errors.New("open")
	}
	if v, err = f(); err == nil {
		b.failures = 0
		return
	}
	if b.failures++; b.failures > 4 {
		b.state = 1
		time.AfterFunc(b.cooldown, func() { b.mu.Lock(); b.state = 0; b.mu.Unlock() })
	}
	return
}
