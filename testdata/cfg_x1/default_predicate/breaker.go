package defaultpredicate

import "github.com/sony/gobreaker"

func New(s gobreaker.Settings) *gobreaker.CircuitBreaker {
	if s.ReadyToTrip == nil {
		s.ReadyToTrip = func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= 5 }
	}
	return gobreaker.NewCircuitBreaker(s)
}
