package poll

import (
	"context"
	"sync"

	"github.com/go-resty/resty/v2"
)

type Poller struct {
	c    *resty.Client
	once sync.Once
}

func New(url string) *Poller   { return &Poller{c: resty.New().SetBaseURL(url)} }
func (p *Poller) Close() error { return nil }
func (p *Poller) Run(ctx context.Context) error {
	p.once.Do(func() { p.spawn(ctx) })
	return nil
}

func (p *Poller) spawn(ctx context.Context) {
	go func() {
		for ctx.Err() == nil {
			p.c.R().SetContext(ctx).Get("/next")
		}
	}()
}
