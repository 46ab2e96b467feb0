// Layers may come from callers in the package, but every way in must have them.

package mailer

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"
	"golang.org/x/sync/errgroup"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api    *billingapi.ClientWithResponses
	policy *resilience.Policy
	id     string
}

func (a *Adapter) Send(ctx context.Context) error { return resilience.Do(ctx, a.policy, a.send) }

func (a *Adapter) SendAgain(ctx context.Context) error {
	return resilience.Do(ctx, a.policy, func(ctx context.Context) error { return a.logAndSend(ctx, 2) })
}

func (a *Adapter) logAndSend(ctx context.Context, depth int) error {
	slog.InfoContext(ctx, "sending", "depth", depth)
	if depth > 0 {
		return a.logAndSend(ctx, depth-1)
	}
	return a.send(ctx)
}

func (a *Adapter) send(ctx context.Context) error {
	_, err := a.api.SendInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) Delete(ctx context.Context) error { return resilience.Do(ctx, a.policy, a.remove) }

func (a *Adapter) ForceDelete(ctx context.Context) error { return a.remove(ctx) }

func (a *Adapter) Purge(ctx context.Context) error { return a.remove(ctx) }

func (a *Adapter) remove(ctx context.Context) error {
	_, err := a.api.DeleteInvoiceWithResponse(ctx, a.id) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) Refresh(ctx context.Context) error { return resilience.Do(ctx, a.policy, a.Fetch) }

// Fetch is exported, so other packages reach it without the policy.
func (a *Adapter) Fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) Routes(mux *http.ServeMux) { mux.HandleFunc("POST /resend", a.resend) }

func (a *Adapter) resend(w http.ResponseWriter, r *http.Request) {
	if _, err := a.api.SendInvoiceWithResponse(r.Context(), a.id); err != nil { // want "R-RES-WHERE-1"
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (a *Adapter) Start(ctx context.Context) { go a.warm(ctx) }

func (a *Adapter) warm(ctx context.Context) {
	_, _ = a.api.GetInvoiceWithResponse(ctx, a.id) // want "R-RES-WHERE-1"
}

func (a *Adapter) FanOut(ctx context.Context, ids []string) error {
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error {
			_, err := a.api.GetInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
			return err
		})
	}
	return group.Wait()
}

func (a *Adapter) SomeBranch(ctx context.Context, urgent bool) error {
	notify := func(ctx context.Context) error {
		_, err := a.api.SendInvoiceWithResponse(ctx, a.id) // want "R-RES-WHERE-1"
		return err
	}
	if urgent {
		return notify(ctx)
	}
	return resilience.Do(ctx, a.policy, notify)
}
