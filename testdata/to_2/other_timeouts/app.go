// Server, shutdown, database and health-probe timeouts, and those around the unknown.

package app

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/storedb"
)

func Server(h http.Handler) *http.Server {
	return &http.Server{Handler: http.TimeoutHandler(h, time.Minute, "timeout"), ReadHeaderTimeout: 5 * time.Second, WriteTimeout: time.Minute}
}

func Stop(s *http.Server) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	return s.Shutdown(ctx)
}

func Query(ctx context.Context, q *storedb.Queries, id string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return q.DeleteOrder(ctx, id)
}

func QueryThenCall(ctx context.Context, q *storedb.Queries, api *billingapi.Client, id string) (*http.Response, error) {
	queryCtx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := q.DeleteOrder(queryCtx, id); err != nil {
		return nil, err
	}
	return api.DeleteInvoice(ctx, id)
}

func DatabaseDialer(cfg *pgconn.Config) {
	cfg.DialFunc = (&net.Dialer{Timeout: time.Second}).DialContext
}

func Unknown(ctx context.Context, publish func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return publish(ctx)
}

type Search struct{ api *billingapi.Client }

func (s Search) Ping(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return s.api.GetInvoice(ctx, "canary")
}

func Alive(base string) (*http.Response, error) {
	client := http.Client{Timeout: time.Second}
	return client.Get(base + "/livez")
}
