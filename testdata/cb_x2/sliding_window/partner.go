package partner

import (
	"errors"
	"sync"
	"time"
)

type Window struct { // want "R-RES-CB-X2"
	mu       sync.Mutex
	failures []time.Time
	openedAt time.Time
	tripped  bool
}

func (b *Window) Do(f func() error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tripped && time.Since(b.openedAt) < time.Minute {
		return errors.New("open")
	}
	b.tripped = false
	err := f()
	if err != nil {
		b.failures = append(b.failures, time.Now())
		if len(b.failures) > 5 {
			b.tripped, b.openedAt, b.failures = true, time.Now(), nil
		}
	}
	return err
}
