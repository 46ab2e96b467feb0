// Numbers handed to the project's own constructors.

package billing

import (
	"context"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/bulkhead"

	"example.com/fixtures/cfg_x1/own_constructors/guard"
	"example.com/fixtures/cfg_x1/own_constructors/limits"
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

func Struct() *guard.Guard[[]byte] {
	return guard.New[[]byte](guard.Config{
		Name:     "billing",
		LogEvery: 100,
		Failures: 5, // want "R-RES-CFG-X1"
		OpenFor:  time.Minute,
	})
}

func Argument() *guard.Guard[any] {
	return guard.Simple("billing", limits.Failures) // want "R-RES-CFG-X1"
}

func Option() *guard.Guard[any] {
	return guard.Build(
		guard.WithLogEvery(100),
		guard.WithOpenFor(10*time.Second), // want "R-RES-CFG-X1"
	)
}

func newBulkhead(size uint) bulkhead.Bulkhead[any] { return bulkhead.New[any](size) }

func SamePackage() bulkhead.Bulkhead[any] {
	return newBulkhead(10) // want "R-RES-CFG-X1"
}

func (a *Adapter) Wrapper() error {
	return guard.Retry(3, a.poll) // want "R-RES-CFG-X1"
}

func ConfiguredSamePackage(size uint) bulkhead.Bulkhead[any] { return newBulkhead(size) }

func ConfiguredStruct(cfg guard.Config) *guard.Guard[any] { return guard.New[any](cfg) }

func ConfiguredOption(d time.Duration) *guard.Guard[any] {
	return guard.Build(guard.WithOpenFor(d), guard.WithLogEvery(100))
}

func NotASetting(failures uint32) *guard.Guard[any] {
	return guard.New[any](guard.Config{Failures: failures, LogEvery: 100})
}

func ReportedInItsOwnPackage() *breaker.Breaker { return guard.Fixed() }
