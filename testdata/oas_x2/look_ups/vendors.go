// A constant string selects a policy from a map.

package vendors

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

const taxKey = "tax"

type System string

const Billing System = "billing"

type entry struct {
	cb   *breaker.Breaker
	used time.Time
}

type Registry struct {
	breakers map[string]*gobreaker.CircuitBreaker[any]
	policies map[string]*resilience.Policy
	retries  map[string]retrypolicy.RetryPolicy[any]
	entries  map[string]*entry
	typed    map[System]*breaker.Breaker
	shared   sync.Map
	notes    sync.Map
	urls     map[string]string
}

func New(policy *resilience.Policy) *Registry {
	r := &Registry{policies: map[string]*resilience.Policy{"billing": policy}, breakers: map[string]*gobreaker.CircuitBreaker[any]{}}
	r.breakers["billing"] = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "billing"})
	r.shared.Store("billing", breaker.New(3, 1, time.Minute))
	r.notes.Store("billing", "slow on Mondays")
	return r
}

func (r *Registry) Literal(fn func() (any, error)) (any, error) {
	return r.breakers["billing"].Execute(fn) // want "R-RES-OAS-X2"
}

func (r *Registry) UntypedConstant(ctx context.Context, fn func(context.Context) error) error {
	policy, ok := r.policies[taxKey] // want "R-RES-OAS-X2"
	if !ok {
		return errors.New("no policy")
	}
	return resilience.Do(ctx, policy, fn)
}

func (r *Registry) Retry(fn func() error) error {
	return failsafe.With[any](r.retries["billing"]).Run(fn) // want "R-RES-OAS-X2"
}

func (r *Registry) EntryBetween(fn func() error) error {
	return r.entries["billing"].cb.Run(fn) // want "R-RES-OAS-X2"
}

func (r *Registry) SyncMap(fn func() error) error {
	v, _ := r.shared.Load("billing") // want "R-RES-OAS-X2"
	return v.(*breaker.Breaker).Run(fn)
}

func (r *Registry) LiteralForTypedKey(fn func() error) error {
	return r.typed["billing"].Run(fn) // want "R-RES-OAS-X2"
}

func (r *Registry) TypedConstant(fn func() error) error { return r.typed[Billing].Run(fn) }

func (r *Registry) PerHost(req *http.Request, fn func() (any, error)) (any, error) {
	return r.breakers[req.URL.Host].Execute(fn)
}

func (r *Registry) PerTenant(tenant string, fn func() (any, error)) (any, error) {
	return r.breakers["tenant:"+tenant].Execute(fn)
}

func (r *Registry) NotAPolicy() string {
	note, _ := r.notes.Load("billing")
	return r.urls["billing"] + note.(string)
}
