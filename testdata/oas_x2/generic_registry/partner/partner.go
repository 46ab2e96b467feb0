package partner

import (
	"example.com/fixtures/oas_x2/generic_registry/reg"
	"github.com/reslint/reslint/runtime/resilience"
)

const system = "geo"

func Policy(r *reg.Registry[*resilience.Policy]) *resilience.Policy {
	return r.Get(system) // want "R-RES-OAS-X2"
}

func URL(r *reg.Registry[string]) string { return r.Get(system) }

func Fill(r *reg.Registry[*resilience.Policy], p *resilience.Policy) { r.Put(system, p) }
