package helperderives

import (
	"context"
	"net/http"
	"time"
)

type Rates struct {
	client *http.Client
	limit  time.Duration
}

func (r *Rates) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, r.limit)
}

func (r *Rates) Dropped(ctx context.Context, req *http.Request) error {
	_, cancel := r.bounded(ctx)
	defer cancel()
	_, err := r.client.Do(req.WithContext(ctx)) // want "R-RES-GO-1"
	return err
}

func (r *Rates) Passed(ctx context.Context, req *http.Request) error {
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	_, err := r.client.Do(req.WithContext(ctx))
	return err
}
