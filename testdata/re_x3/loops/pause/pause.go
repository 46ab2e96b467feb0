// A project's own sleep, and its own flat and growing retries.

package pause

import (
	"context"
	"time"
)

func For(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-timer.C:
		return nil
	}
}

func Flat(attempts int, wait time.Duration, fn func() error) (err error) {
	for range attempts {
		if err = fn(); err == nil {
			return nil
		}
		time.Sleep(wait)
	}
	return err
}

func Doubling(attempts int, wait time.Duration, fn func() error) (err error) {
	for range attempts {
		if err = fn(); err == nil {
			return nil
		}
		time.Sleep(wait)
		wait *= 2
	}
	return err
}
