package partner

import (
	"errors"
	"sync"
	"time"
)

type HostBreaker struct { // want "R-RES-CB-X2"
	mu        sync.Mutex
	failures  map[string]int
	openUntil map[string]time.Time
}

func (b *HostBreaker) Do(host string, f func() error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Now().Before(b.openUntil[host]) {
		return errors.New("open")
	}
	if err := f(); err != nil {
		b.failures[host]++
		if b.failures[host] >= 5 {
			b.openUntil[host] = time.Now().Add(time.Minute)
		}
		return err
	}
	delete(b.failures, host)
	return nil
}
