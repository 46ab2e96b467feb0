package retrier

import "github.com/avast/retry-go/v4"

type Retrier struct {
	work     func() error
	attempts uint
}

func New(work func() error, attempts uint) *Retrier { return &Retrier{work, attempts} }

func (r *Retrier) Run() error { return retry.Do(r.work, retry.Attempts(r.attempts)) }
