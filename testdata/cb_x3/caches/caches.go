// Get-or-create caches are fine, except the getter that forgets to store.

package caches

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

type entry struct {
	limiter *rate.Limiter
	seen    time.Time
}

type table[K comparable, V any] struct{ m sync.Map }

func (t *table[K, V]) loadOrStore(key K, fresh V) V {
	v, _ := t.m.LoadOrStore(key, fresh)
	return v.(V)
}

type Limits struct {
	mu       sync.Mutex
	limit    rate.Limit
	burst    int
	byUser   map[string]*rate.Limiter
	byRoute  map[string]*rate.Limiter
	byAddr   map[string]*entry
	byTenant sync.Map
	byHost   table[string, *rate.Limiter]
}

func (l *Limits) user(id string) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	lim, ok := l.byUser[id]
	if !ok {
		lim = rate.NewLimiter(l.limit, l.burst)
		l.byUser[id] = lim
	}
	return lim
}

func (l *Limits) AllowUser(id string) bool { return l.user(id).Allow() }

func (l *Limits) route(path string) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if lim, ok := l.byRoute[path]; ok {
		return lim
	}
	return rate.NewLimiter(l.limit, l.burst)
}

func (l *Limits) AllowRoute(path string) bool {
	return l.route(path).Allow() // want "R-RES-CB-X3"
}

func (l *Limits) AllowAddr(addr string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byAddr[addr]
	if e == nil {
		e = &entry{limiter: rate.NewLimiter(l.limit, l.burst)}
		l.byAddr[addr] = e
	}
	e.seen = time.Now()
	return e.limiter.Allow()
}

func (l *Limits) AllowTenant(id string) bool {
	v, _ := l.byTenant.LoadOrStore(id, rate.NewLimiter(l.limit, l.burst))
	return v.(*rate.Limiter).Allow()
}

func (l *Limits) AllowHost(host string) bool {
	return l.byHost.loadOrStore(host, rate.NewLimiter(l.limit, l.burst)).Allow()
}
