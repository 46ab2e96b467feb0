// A function given to the runtime's health package is a probe.

package probes

import (
	"context"

	"github.com/reslint/reslint/runtime/health"
	"github.com/reslint/reslint/runtime/resilience"
)

func (a *Adapter) Check(cfg resilience.Config) (*health.Check, error) {
	return health.NewCheck(cfg, func(context.Context) error {
		_, err := a.client.Get(a.base + "/v1/accounts/canary")
		return err
	})
}
