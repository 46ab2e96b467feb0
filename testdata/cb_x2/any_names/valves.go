// A breaker is recognized by what it does with its fields, whatever their names.

package valves

import (
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

type valve struct { // want "R-RES-CB-X2"
	next  http.RoundTripper
	n, at atomic.Int64
}

func (v *valve) RoundTrip(req *http.Request) (*http.Response, error) {
	if time.Now().UnixNano() < v.at.Load() {
		return nil, errors.New("unavailable")
	}
	resp, err := v.next.RoundTrip(req)
	if err == nil {
		v.n.Store(0)
	} else if v.n.Add(1) > 3 {
		v.at.Store(time.Now().Add(time.Minute).UnixNano())
	}
	return resp, err
}

type Fuse struct { // want "R-RES-CB-X2"
	n     int
	until time.Time
}

func (f *Fuse) Run(operation func() error) error {
	if time.Now().Before(f.until) {
		return errors.New("unavailable")
	}
	err := operation()
	f.record(err == nil)
	return err
}

func (f *Fuse) record(ok bool) {
	if ok {
		f.n = 0
		return
	}
	if f.n++; f.n > 3 {
		f.until = time.Now().Add(time.Minute)
	}
}

type Batcher struct {
	n  int
	at time.Time
}

func (b *Batcher) Add(flush func() error) error {
	if b.n++; b.n < 100 && time.Since(b.at) < time.Second {
		return nil
	}
	if err := flush(); err != nil {
		return err
	}
	b.reset()
	return nil
}

func (b *Batcher) reset() { b.n, b.at = 0, time.Now() }
