package adapters

import (
	"context"
	"database/sql"
	"net/http"
	"time"
)

type Store struct{ DB *sql.DB }

func (s *Store) Check(ctx context.Context) error { return s.DB.PingContext(ctx) }

type Pager struct{ Client *http.Client }

func (p *Pager) Check(context.Context) error {
	_, err := p.Client.Post("https://pager.example/incidents", "text/plain", nil)
	return err
}

type Cache struct{}

func (*Cache) Check(context.Context) error {
	time.Sleep(10 * time.Second)
	return nil
}
