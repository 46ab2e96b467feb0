// Retrying a transaction that lost a race is right.

package ledger

import (
	"database/sql"
	"errors"
	"strings"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/jackc/pgx/v5/pgconn"
)

var ErrVersionConflict = errors.New("version conflict")

const deadlockDetected = "40P01"

type AccountRepository interface{ Save(id string) error }

type Service struct {
	db       *sql.DB
	accounts AccountRepository
}

func (s *Service) transfer() error {
	_, err := s.db.Exec("UPDATE accounts SET balance = balance - 1")
	return err
}

func lostRace(err error) bool {
	var pgErr *pgconn.PgError
	return errors.As(err, &pgErr) && pgErr.Code == "40001"
}

func (s *Service) Serialization() error { return retry.Do(s.transfer, retry.RetryIf(lostRace)) }

func (s *Service) Deadlock() error {
	return backoff.Retry(func() error {
		err := s.transfer()
		var pgErr *pgconn.PgError
		if errors.As(err, &pgErr) && pgErr.Code == deadlockDetected {
			return err
		}
		return backoff.Permanent(err)
	}, backoff.NewExponentialBackOff())
}

func (s *Service) Busy() error {
	return retry.Do(s.transfer, retry.RetryIf(func(err error) bool { return strings.Contains(err.Error(), "database is locked") }))
}

func (s *Service) Version(id string) error {
	policy := retrypolicy.NewBuilder[any]().HandleErrors(ErrVersionConflict).Build()
	return failsafe.With[any](policy).Run(func() error { return s.accounts.Save(id) })
}

func (s *Service) Loop() (err error) {
	for range 3 {
		if err = s.transfer(); !lostRace(err) {
			return err
		}
	}
	return err
}

func (s *Service) OtherPredicate() error {
	return retry.Do(s.transfer, retry.RetryIf(func(err error) bool { return !errors.Is(err, sql.ErrNoRows) })) // want "R-RES-WHERE-X1"
}
