// The many ways in which a breaker stays alive.

package lifetimes

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/robfig/cron/v3"
	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"
)

var global = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "feed"})

var fromInit *Breaker

func init() {
	fromInit = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "feed"})
}

var lazyGlobal = sync.OnceValue(func() *Breaker {
	return gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "feed"})
})

func (f *Feed) Globals(target string) error {
	return errors.Join(f.poll(global, target), f.poll(fromInit, target), f.poll(lazyGlobal(), target))
}

type Lazy struct {
	Feed
	once sync.Once
	cb   *Breaker
}

func (l *Lazy) Poll(target string) error {
	l.once.Do(func() { l.cb = l.breaker() })
	return l.poll(l.cb, target)
}

type NilChecked struct {
	Feed
	cb *Breaker
}

func (n *NilChecked) Poll(target string) error {
	if n.cb == nil {
		n.cb = gobreaker.NewCircuitBreaker[*http.Response](n.settings)
	}
	return n.poll(n.cb, target)
}

type Reloading struct {
	Feed
	cb atomic.Pointer[Breaker]
}

func (r *Reloading) Reload(st gobreaker.Settings) {
	r.cb.Store(gobreaker.NewCircuitBreaker[*http.Response](st))
}

func (r *Reloading) Poll(target string) error { return r.poll(r.cb.Load(), target) }

type Configured struct {
	Feed
	cb *Breaker
}

type Option func(*Configured)

func WithBreaker(st gobreaker.Settings) Option {
	return func(c *Configured) { c.cb = gobreaker.NewCircuitBreaker[*http.Response](st) }
}

func Assemble(opts ...Option) *Configured {
	c := &Configured{}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

func (c *Configured) Reset() { c.cb = c.breaker() }

func (c *Configured) Poll(target string) error { return c.poll(c.cb, target) }

func ProvideBreaker(st gobreaker.Settings) (*Breaker, func(), error) {
	cb := gobreaker.NewCircuitBreaker[*http.Response](st)
	return cb, func() { slog.Info("stopping", "state", cb.State()) }, nil
}

func (f *Feed) Work(ctx context.Context, targets <-chan string) {
	cb := f.breaker()
	for {
		select {
		case <-ctx.Done():
			return
		case target := <-targets:
			_ = f.poll(cb, target)
		}
	}
}

type pump struct {
	feed  *Feed
	cb    *Breaker
	input chan string
}

func (p *pump) run() {
	for target := range p.input {
		_ = p.feed.poll(p.cb, target)
	}
}

func (f *Feed) StartPump() chan<- string {
	input := make(chan string)
	p := &pump{feed: f, cb: f.breaker(), input: input}
	go p.run()
	return input
}

func (f *Feed) Schedule(c *cron.Cron, spec, target string) error {
	cb := f.breaker()
	_, err := c.AddFunc(spec, func() { _ = f.poll(cb, target) })
	return err
}

func (f *Feed) Mount(mux *http.ServeMux, target string) {
	cb := f.breaker()
	mux.HandleFunc("POST /refresh", func(w http.ResponseWriter, _ *http.Request) {
		if f.poll(cb, target) != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
}

func Interceptor(st gobreaker.Settings) grpc.UnaryClientInterceptor {
	cb := gobreaker.NewCircuitBreaker[any](st)
	return func(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
		_, err := cb.Execute(func() (any, error) { return nil, invoke(ctx, method, req, reply, cc, opts...) })
		return err
	}
}
