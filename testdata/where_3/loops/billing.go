// A loop that repeats a call after its failure is a retry; paging and event loops are not.

package billing

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api      *billingapi.ClientWithResponses
	id       string
	attempts uint
	budget   time.Duration
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }

func (a *Adapter) Forever() {
	for { // want "R-RES-WHERE-3"
		if a.poll() == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

func (a *Adapter) Ten() (err error) {
	for range 10 { // want "R-RES-WHERE-3"
		if err = a.poll(); err == nil {
			break
		}
	}
	return err
}

func (a *Adapter) ZeroToFive() (err error) {
	for attempt := 0; attempt <= 5; attempt++ { // want "R-RES-WHERE-3"
		if err = a.poll(); err == nil {
			return nil
		}
	}
	return err
}

func (a *Adapter) OneToFive() (err error) {
	for attempt := 1; attempt <= 5; attempt++ {
		if err = a.poll(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func (a *Adapter) CountedInside() error {
	for attempt := 1; ; attempt++ {
		err := a.poll()
		if err == nil || attempt >= 3 {
			return err
		}
	}
}

func (a *Adapter) LongSleep(ctx context.Context) error {
	for i := 0; i < 3; i++ { // want "R-RES-WHERE-3"
		if err := a.fetch(ctx); err == nil {
			return nil
		}
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errors.New("gave up")
}

func (a *Adapter) Configured() (err error) {
	for i := uint(0); i < a.attempts; i++ {
		if err = a.poll(); err == nil {
			return nil
		}
	}
	return err
}

func (a *Adapter) Pages(ctx context.Context, next string) error {
	for {
		resp, err := a.api.GetInvoiceWithResponse(ctx, next)
		if err != nil {
			return err
		}
		if resp.JSON200 == nil {
			return nil
		}
		next = resp.JSON200.Id
	}
}

func (a *Adapter) Events(ctx context.Context, ids <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case id := <-ids:
			if _, err := a.api.SendInvoiceWithResponse(ctx, id); err != nil {
				slog.Error("send", "error", err)
				continue
			}
		}
	}
}

func (a *Adapter) EachItem(ctx context.Context, ids []string) {
	for _, id := range ids {
		if _, err := a.api.SendInvoiceWithResponse(ctx, id); err != nil {
			continue
		}
		slog.Info("sent", "id", id)
	}
}
