// Settings that come from another package.

package search

import (
	"github.com/sony/gobreaker"

	"example.com/fixtures/obs_3/other_package/defaults"
)

var (
	Quiet  = gobreaker.NewCircuitBreaker(defaults.Quiet("search")) // want "R-RES-OBS-3"
	Logged = gobreaker.NewCircuitBreaker(defaults.Logged("search"))
)
