// A scheduled job must not set up a retry itself, however short.

package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/robfig/cron/v3"

	"example.com/fixtures/where_3/scheduled/billing"
)

func Ticker(ctx context.Context, invoices *billing.Adapter, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = retry.Do(invoices.Once, retry.Attempts(3)) // want "R-RES-WHERE-3"
		}
	}
}

func Tick(invoices *billing.Adapter, every time.Duration) {
	for range time.Tick(every) {
		for range 3 { // want "R-RES-WHERE-3"
			if invoices.Once() == nil {
				break
			}
		}
	}
}

func Cron(c *cron.Cron, invoices *billing.Adapter) error {
	_, err := c.AddFunc("@hourly", func() {
		_ = retry.Do(invoices.Once, retry.Attempts(2)) // want "R-RES-WHERE-3"
	})
	return err
}

type nightly struct{ invoices *billing.Adapter }

func (n nightly) Run() {
	_ = retry.Do(n.invoices.Once, retry.Attempts(2)) // want "R-RES-WHERE-3"
}

func CronJob(c *cron.Cron, invoices *billing.Adapter) error {
	_, err := c.AddJob("@daily", nightly{invoices})
	return err
}

func AdapterRetries(invoices *billing.Adapter, every time.Duration) {
	for range time.Tick(every) {
		_ = invoices.Briefly()
	}
}

func NextTickIsNoRetry(invoices *billing.Adapter, every time.Duration) {
	for range time.Tick(every) {
		if err := invoices.Once(); err != nil {
			slog.Error("sync", "error", err)
			continue
		}
		slog.Info("synced")
	}
}
