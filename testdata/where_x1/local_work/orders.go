// A breaker around each kind of local work.

package orders

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/sony/gobreaker/v2"
	"gorm.io/gorm"

	"example.com/fixtures/gen/storedb"
)

type Order struct{ ID string }

type OrderRepository interface {
	Find(ctx context.Context, id string) (Order, error)
}

type OrderRepo interface{ Count() (int, error) }

type SessionStore interface {
	Load(id string) (string, error)
}

type BlobStorage interface{ Size(id string) (int, error) }

type UserDAO interface {
	Name(id string) (string, error)
}

type Metrics interface{ Inc(name string) }

type Logger interface{ Info(msg string, args ...any) }

type Clock interface{ Now() time.Time }

type Service struct {
	cb       *gobreaker.CircuitBreaker[any]
	db       *sql.DB
	pool     *pgxpool.Pool
	dbx      *sqlx.DB
	orm      *gorm.DB
	queries  *storedb.Queries
	querier  storedb.Querier
	orders   OrderRepository
	repo     OrderRepo
	sessions SessionStore
	blobs    BlobStorage
	users    UserDAO
	metrics  Metrics
	logger   Logger
	clock    Clock
}

func (s *Service) SQL(ctx context.Context) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.db.ExecContext(ctx, "DELETE FROM carts") }) // want "R-RES-WHERE-X1"
}

func (s *Service) Pgx(ctx context.Context) (any, error) {
	return s.cb.Execute(func() (any, error) { // want "R-RES-WHERE-X1"
		var n int
		if err := s.pool.QueryRow(ctx, "SELECT count(*) FROM orders").Scan(&n); err != nil {
			return nil, fmt.Errorf("count: %w", err)
		}
		return n, nil
	})
}

func (s *Service) Sqlx(ctx context.Context, out *[]Order) (any, error) {
	return s.cb.Execute(func() (any, error) { return out, s.dbx.SelectContext(ctx, out, "SELECT id FROM orders") }) // want "R-RES-WHERE-X1"
}

func (s *Service) Gorm(ctx context.Context, out *Order) (any, error) {
	return s.cb.Execute(func() (any, error) { return out, s.orm.WithContext(ctx).First(out).Error }) // want "R-RES-WHERE-X1"
}

func (s *Service) Sqlc(ctx context.Context, id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.queries.GetOrder(ctx, id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Querier(ctx context.Context, id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.querier.GetOrder(ctx, id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Repository(ctx context.Context, id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.orders.Find(ctx, id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Repo() (any, error) {
	return s.cb.Execute(func() (any, error) { return s.repo.Count() }) // want "R-RES-WHERE-X1"
}

func (s *Service) Store(id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.sessions.Load(id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Storage(id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.blobs.Size(id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) DAO(id string) (any, error) {
	return s.cb.Execute(func() (any, error) { return s.users.Name(id) }) // want "R-RES-WHERE-X1"
}

func (s *Service) Computation(text string) (any, error) {
	return s.cb.Execute(func() (any, error) { return strconv.Atoi(strings.TrimSpace(text)) }) // want "R-RES-WHERE-X1"
}

func (s *Service) WithNeutralCalls(ctx context.Context, id string) (any, error) {
	return s.cb.Execute(func() (any, error) { // want "R-RES-WHERE-X1"
		s.metrics.Inc("find")
		s.logger.Info("find", "at", s.clock.Now())
		slog.DebugContext(ctx, "find", "id", id)
		return s.orders.Find(ctx, id)
	})
}
