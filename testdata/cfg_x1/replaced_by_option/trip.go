package optionpolicy

import "github.com/sony/gobreaker"

type Tuning struct{ Trip func(gobreaker.Counts) bool }

func defaultTuning() Tuning {
	return Tuning{Trip: func(c gobreaker.Counts) bool { return c.TotalFailures > 4 }}
}

func NewBreaker(t Tuning) *gobreaker.CircuitBreaker {
	if t.Trip == nil {
		t = defaultTuning()
	}
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{Name: "mail", ReadyToTrip: t.Trip})
}
