// The runtime's numbers are loaded, unless they are written over.

package systems

import "github.com/reslint/reslint/runtime/resilience"

type Systems struct{ Billing resilience.Config }

func Loaded() (*resilience.Policy, error) {
	systems, err := resilience.Load[Systems]()
	if err != nil {
		return nil, err
	}
	return resilience.New(systems.Billing)
}

func WrittenOver(cfg resilience.Config) (*resilience.Policy, error) {
	cfg.Retry.MaxAttempts = 2 // want "R-RES-CFG-X1"
	return resilience.New(cfg)
}
