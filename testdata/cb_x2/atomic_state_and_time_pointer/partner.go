package partner

import (
	"errors"
	"sync/atomic"
	"time"
)

type Gate struct { // want "R-RES-CB-X2"
	state  atomic.Uint32
	errs   atomic.Uint32
	opened atomic.Pointer[time.Time]
}

func (g *Gate) before() error {
	if g.state.Load() == 1 {
		if time.Since(*g.opened.Load()) < time.Minute {
			return errors.New("open")
		}
		g.state.CompareAndSwap(1, 2)
	}
	return nil
}

func (g *Gate) after(err error) {
	if err == nil {
		g.errs.Store(0)
		g.state.Store(0)
		return
	}
	if g.errs.Add(1) > 3 {
		now := time.Now()
		g.opened.Store(&now)
		g.state.Store(1)
	}
}

func Call[T any](g *Gate, f func() (T, error)) (v T, err error) {
	if err = g.before(); err != nil {
		return
	}
	v, err = f()
	g.after(err)
	return
}
