// A policy is judged by everything in its attempt, and a retry that resolves a lost race is needed.

package seats

import (
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
)

type Gateway interface{ Push(seat string) error }

type Seats struct {
	gateway Gateway
	db      *sql.DB
}

func (s *Seats) pushWithRetry(choose func() string) error {
	return retry.Do(func() error { return s.gateway.Push(choose()) })
}

func (s *Seats) pushInLoop(attempts int, choose func() string) (err error) {
	for range attempts {
		if err = s.gateway.Push(choose()); err == nil {
			break
		}
	}
	return err
}

func (s *Seats) Assign(attempts int) error {
	return errors.Join(s.pushWithRetry(func() string { return "1A" }), s.pushInLoop(attempts, func() string { return "1B" }))
}

func runWithRetry(operation func() error) error { return retry.Do(operation) }

func (s *Seats) Clear() error {
	return runWithRetry(func() error { // want "R-RES-WHERE-X1"
		_, err := s.db.Exec("delete from seats")
		return err
	})
}

var (
	ErrMovedOn      = errors.New("the row has changed")
	ErrSeatNotFound = errors.New("no such seat")
)

type OutdatedError struct{}

func (*OutdatedError) Error() string { return "outdated" }

type SeatRepositoryInterface interface {
	Count(row string) (int, error)
	Replace(row string, count int) error
}

func ReplaceOnSentinel(seats SeatRepositoryInterface) error {
	return retry.Do(func() error { return seats.Replace("A", 1) }, retry.RetryIf(func(err error) bool { return errors.Is(err, ErrMovedOn) }))
}

func ReplaceOnType(seats SeatRepositoryInterface, attempts int) (err error) {
	for range attempts {
		err = seats.Replace("A", 1)
		if _, ok := errors.AsType[*OutdatedError](err); !ok {
			break
		}
	}
	return err
}

func Increment(seats SeatRepositoryInterface) error {
	return retry.Do(func() error {
		count, err := seats.Count("A")
		if err != nil {
			return err
		}
		return seats.Replace("A", count+1)
	})
}

func (s *Seats) UpdateVersion(version int) error {
	return retry.Do(func() error {
		result, err := s.db.Exec("update seats set version = version + 1 where version = $1", version)
		if err != nil {
			return err
		}
		if count, _ := result.RowsAffected(); count == 0 {
			return errors.New("try again")
		}
		return nil
	})
}

func ReplaceUnlessMissing(seats SeatRepositoryInterface) error {
	return retry.Do(func() error { return seats.Replace("A", 1) }, retry.RetryIf(func(err error) bool { return !errors.Is(err, ErrSeatNotFound) })) // want "R-RES-WHERE-X1"
}

func WaitForBoarding(isBoarding *atomic.Bool) error {
	return retry.Do(func() error {
		if isBoarding.Load() {
			return nil
		}
		return errors.New("not yet")
	})
}

func NewHandler(breaker *gobreaker.CircuitBreaker[[]byte]) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		_, _ = breaker.Execute(func() ([]byte, error) { return nil, json.NewDecoder(r.Body).Decode(new(string)) }) // want "R-RES-WHERE-X1"
	}
}
