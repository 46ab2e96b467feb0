// Adapters of the mail system, one for each kind of value that can be handed in.

package mail

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/iso_x1/wiring/guard"
)

type Sender struct {
	base string
	hc   *http.Client
	log  *slog.Logger
}

func NewSender(base string, hc *http.Client, log *slog.Logger) *Sender {
	return &Sender{base: base, hc: hc, log: log}
}

func (s *Sender) Flush() error {
	s.log.Debug("flushing")
	return flush(s.hc, s.base)
}

func flush(hc *http.Client, base string) error {
	resp, err := hc.Post(base+"/flush", "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

var own = &http.Client{Transport: &http.Transport{}}

type Guarded struct {
	base  string
	guard *guard.Guard
}

func NewGuarded(base string, g *guard.Guard) *Guarded { return &Guarded{base: base, guard: g} }

func (g *Guarded) Flush() error { return g.guard.Run(func() error { return flush(own, g.base) }) }

type Failsafe struct {
	base   string
	policy failsafe.Policy[any]
}

func NewFailsafe(base string, p failsafe.Policy[any]) *Failsafe {
	return &Failsafe{base: base, policy: p}
}

func (f *Failsafe) Flush() error {
	return failsafe.With(f.policy).Run(func() error { return flush(own, f.base) })
}

type Managed struct {
	Base   string
	Policy *resilience.Policy
}

func (m *Managed) Flush(ctx context.Context) error {
	return resilience.Do(ctx, m.Policy, func(context.Context) error { return flush(own, m.Base) })
}
