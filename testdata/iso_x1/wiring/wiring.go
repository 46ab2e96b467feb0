// One value handed to the adapters of two systems, and wiring that keeps them apart.

package wiring

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/iso_x1/wiring/guard"
	"example.com/fixtures/iso_x1/wiring/mail"
	"example.com/fixtures/iso_x1/wiring/maps"
)

type Config struct {
	MailURL, MapsURL string
	Limit            time.Duration
	Slots            uint
	Breaker          gobreaker.Settings
	Mail, Maps       resilience.Config
}

func SharedClient(cfg Config) (*mail.Sender, *maps.Client) {
	hc := &http.Client{Timeout: cfg.Limit}
	sender := mail.NewSender(cfg.MailURL, hc, slog.Default())
	locator := maps.NewOn(cfg.MapsURL, hc) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedClientByOption(cfg Config) (*mail.Sender, *maps.Client) {
	hc := resilience.NewHTTPClient(cfg.Mail)
	sender := mail.NewSender(cfg.MailURL, hc, slog.Default())
	locator := maps.New(cfg.MapsURL, maps.WithHTTPClient(hc)) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedParameter(cfg Config, hc *http.Client) (*mail.Sender, *maps.Client) {
	locator := maps.NewOn(cfg.MapsURL, hc)
	sender := mail.NewSender(cfg.MailURL, hc, slog.Default()) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedWrapper(cfg Config) (*mail.Guarded, *maps.Guarded) {
	g := guard.New(cfg.Breaker)
	sender := mail.NewGuarded(cfg.MailURL, g)
	locator := maps.NewGuarded(maps.Deps{Base: cfg.MapsURL, Guard: g}) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedBreaker(cfg Config) (*mail.Failsafe, *maps.Failsafe) {
	cb := circuitbreaker.NewWithDefaults[any]()
	sender := mail.NewFailsafe(cfg.MailURL, cb)
	locator := maps.NewFailsafe(cfg.MapsURL, cb) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedBulkhead(cfg Config) (*mail.Failsafe, *maps.Failsafe) {
	bh := bulkhead.New[any](cfg.Slots)
	sender := mail.NewFailsafe(cfg.MailURL, bh)
	locator := maps.NewFailsafe(cfg.MapsURL, bh) // want "R-RES-ISO-X1"
	return sender, locator
}

func SharedRuntimePolicy(cfg Config) (*maps.Managed, *mail.Managed, error) {
	policy, err := resilience.New(cfg.Maps)
	if err != nil {
		return nil, nil, err
	}
	locator := maps.NewManaged(cfg.MapsURL, policy)
	sender := &mail.Managed{Base: cfg.MailURL, Policy: policy} // want "R-RES-ISO-X1"
	return locator, sender, nil
}

func StatelessPolicy(cfg Config) (*mail.Failsafe, *maps.Failsafe) {
	limit := timeout.New[any](cfg.Limit)
	return mail.NewFailsafe(cfg.MailURL, limit), maps.NewFailsafe(cfg.MapsURL, limit)
}

func SharedSettings(cfg Config) (*mail.Guarded, *maps.Guarded) {
	g := guard.New(cfg.Breaker)
	sender := mail.NewGuarded(cfg.MailURL, g)
	g = guard.New(cfg.Breaker)
	return sender, maps.NewGuarded(maps.Deps{Base: cfg.MapsURL, Guard: g})
}

func SharedLogger(cfg Config, log *slog.Logger) (*mail.Sender, *maps.Client) {
	sender := mail.NewSender(cfg.MailURL, resilience.NewHTTPClient(cfg.Mail), log)
	return sender, maps.New(cfg.MapsURL, maps.WithHTTPClient(resilience.NewHTTPClient(cfg.Maps)), maps.WithLogger(log))
}

func OnePackage(cfg Config, hc *http.Client) (*maps.Client, *maps.Client) {
	return maps.NewOn(cfg.MapsURL, hc), maps.New(cfg.MapsURL, maps.WithHTTPClient(hc))
}

func SameBaseURL(gateway string, hc *http.Client) (*mail.Sender, *maps.Client) {
	return mail.NewSender(gateway, hc, slog.Default()), maps.NewOn(gateway, hc)
}

func SameBaseURLField(cfg Config, hc *http.Client) (*mail.Sender, *maps.Client) {
	return mail.NewSender(cfg.MailURL, hc, slog.Default()), maps.NewOn(cfg.MailURL, hc)
}
