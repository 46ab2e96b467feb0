package stock

import "time"

type sharedDelay struct{ failureCount int }

func (d *sharedDelay) computeNext() time.Duration {
	d.failureCount++
	return min(time.Second<<d.failureCount, time.Minute) // want "R-RES-GO-10"
}

func sleepWithBackoff(offset time.Duration, delay *sharedDelay) {
	time.Sleep(offset + delay.computeNext())
}

func ShareCounter(connect func() error) {
	var delay sharedDelay
	for connect() != nil {
		sleepWithBackoff(time.Second, &delay)
	}
}

type localDelay struct{ failureCount int }

func (d *localDelay) computeNext() time.Duration {
	d.failureCount++
	return min(time.Second<<d.failureCount, time.Minute)
}

func sleepWithNewCounter() {
	var delay localDelay
	time.Sleep(delay.computeNext())
}

func CreateCounterInHelper(connect func() error) {
	for connect() != nil {
		sleepWithNewCounter()
	}
}
