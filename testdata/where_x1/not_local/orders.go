// Anything outbound or unknown inside, and connecting, pinging or migrating.

package orders

import (
	"context"
	"database/sql"
	"errors"
	"net"

	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
	"gorm.io/gorm"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/storedb"
)

type Publisher interface {
	Publish(ctx context.Context, topic string) error
}

type Service struct {
	cb      *breaker.Breaker
	queries *storedb.Queries
	api     *billingapi.ClientWithResponses
	broker  Publisher
}

func (s *Service) AlsoOutbound(ctx context.Context, id string) error {
	return s.cb.Run(func() error {
		if _, err := s.api.DeleteInvoiceWithResponse(ctx, id); err != nil {
			return err
		}
		return s.queries.DeleteOrder(ctx, id)
	})
}

func (s *Service) AlsoBroker(ctx context.Context, id string) error {
	return s.cb.Run(func() error { return errors.Join(s.queries.DeleteOrder(ctx, id), s.broker.Publish(ctx, "deleted")) })
}

func (s *Service) FunctionValue(work func() error) error { return s.cb.Run(work) }

func (s *Service) Dial(addr string) error {
	return s.cb.Run(func() error {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

func Ping(db *sql.DB) error { return retry.Do(db.Ping) }

func Open(ctx context.Context, dsn string) (*sql.DB, error) {
	return retry.DoWithData(func() (*sql.DB, error) {
		db, err := sql.Open("pgx", dsn)
		if err != nil {
			return nil, err
		}
		return db, db.PingContext(ctx)
	})
}

func ConnectPgx(ctx context.Context, dsn string) (*pgx.Conn, error) {
	return retry.DoWithData(func() (*pgx.Conn, error) { return pgx.Connect(ctx, dsn) })
}

func ConnectSqlx(dsn string) (*sqlx.DB, error) {
	return retry.DoWithData(func() (*sqlx.DB, error) { return sqlx.Connect("pgx", dsn) })
}

func Prepare(orm *gorm.DB) error {
	return retry.Do(func() error { return orm.AutoMigrate(&storedb.Order{}) })
}

func Schema(db *sql.DB) error { return retry.Do(func() error { return migrate(db) }) }

func migrate(db *sql.DB) error {
	_, err := db.Exec("CREATE TABLE IF NOT EXISTS orders (id text)")
	return err
}
