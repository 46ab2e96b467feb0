// A project's own generic retry.

package again

import "time"

func Value[T any](attempts int, fn func() (T, error)) (v T, err error) {
	for i := range attempts {
		if v, err = fn(); err == nil {
			return v, nil
		}
		time.Sleep(time.Second << i)
	}
	return v, err
}

func Do(attempts int, fn func() error) error {
	_, err := Value(attempts, func() (struct{}, error) { return struct{}{}, fn() })
	return err
}
