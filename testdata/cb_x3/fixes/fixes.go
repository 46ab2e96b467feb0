// A breaker is hoisted only when its settings and operation are the same for every caller.

package fixes

import (
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
)

const failures = 5

var openFor = time.Minute

type Bank struct{ name string }

// Charge keeps its doc comment.
func (b *Bank) Charge() (int, error) {
	// This comment stays here.
	breaker := gobreaker.NewCircuitBreaker[int]( /* want "R-RES-CB-X3" */ gobreaker.Settings{
		Name: "bank", // and this one moves
		ReadyToTrip: func(counts gobreaker.Counts) bool {
			return counts.ConsecutiveFailures >= failures
		},
	})
	return breaker.Execute(func() (int, error) {
		resp, err := http.Get("https://bank.example/charge")
		if err != nil {
			return 0, err
		}
		return resp.StatusCode, resp.Body.Close()
	})
}

func (b *Bank) Local(work func() (int, error)) (int, error) {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: b.name}).Execute(work) // want "R-RES-CB-X3"
}

func SetLater(work func() (int, error)) (int, error) {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Timeout: openFor}).Execute(work) // want "R-RES-CB-X3"
}

func Generic[T any](work func() (T, error)) (T, error) {
	return gobreaker.NewCircuitBreaker[T](gobreaker.Settings{}).Execute(work) // want "R-RES-CB-X3"
}
