package resilience

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/attempt"
)

// Policy is the retry, breaker, bulkhead and timeout of one system. Make it once,
// with [New], and share it: it is safe for concurrent use, and needs no closing.
type Policy struct {
	*systemState
	key      string // in a Group, redacted for logs
	owner    attempt.Owner
	breaker  breaker
	bulkhead bulkhead
	budget   retryBudget
}

// systemState is what all policies of a [Group] share. Any other policy has its own.
type systemState struct {
	settings atomic.Pointer[activeSettings]
	updateMu sync.Mutex // serializes changes of settings
	// hasRejectedUpdate means that the latest update was invalid.
	hasRejectedUpdate atomic.Bool

	classifier func(error) Class
	logger     *slog.Logger
	hooks      []Hooks
	// root is the policy that observers receive. In a group it stands for all keys.
	root  *Policy
	group *Group // nil outside a group

	// Allocated once, so that a rejection allocates nothing.
	errOpen, errFull error
}

// An Option changes a [Policy] or a [Group] as it is made.
type Option func(*options)

type options struct {
	classifier func(error) Class
	logger     *slog.Logger
	observers  []func(*Policy) (Hooks, error)
	maxKeys    *int
}

// WithClassifier lets classify decide the [Class] of the errors that the policy
// does not recognise. Without it, each of them is a [Failure].
func WithClassifier(classify func(error) Class) Option {
	return func(o *options) { o.classifier = classify }
}

// WithLogger logs the breaker's transitions and changes of settings to logger instead of [slog.Default].
func WithLogger(logger *slog.Logger) Option {
	return func(o *options) { o.logger = logger }
}

func collectOptions(opts []Option) options {
	var collected options
	for _, opt := range opts {
		opt(&collected)
	}
	return collected
}

// New makes the policy of one system. It rejects a Config that did not come
// from [Load], or that was since given a value that Load would reject.
func New(cfg Config, opts ...Option) (*Policy, error) {
	collected := collectOptions(opts)
	if collected.maxKeys != nil {
		return nil, errors.New("resilience: WithMaxKeys is an option of NewGroup, not of New")
	}
	system := new(systemState)
	if err := system.initialize(cfg, collected); err != nil {
		return nil, err
	}
	return system.root, nil
}

func (s *systemState) initialize(cfg Config, opts options) error {
	if err := cfg.validate(); err != nil {
		return err
	}
	s.settings.Store(newActiveSettings(cfg, 0))
	s.classifier, s.logger = opts.classifier, opts.logger
	s.errOpen, s.errFull = fmt.Errorf("%s: %w", cfg.system, ErrOpen), fmt.Errorf("%s: %w", cfg.system, ErrFull)
	s.root = s.newPolicy("")
	for _, observe := range opts.observers {
		hooks, err := observe(s.root)
		if err != nil {
			return fmt.Errorf("resilience: policy of %s: %w", cfg.system, err)
		}
		s.hooks = append(s.hooks, hooks)
	}
	if cfg.origin != nil {
		cfg.origin.watcher.subscribe(s.root, cfg)
	}
	return nil
}

func (s *systemState) newPolicy(key string) *Policy {
	p, config := &Policy{systemState: s, key: key}, &s.settings.Load().config
	p.owner = attempt.Owner{Policy: p, System: s}
	p.breaker.initialize(config, p.reportStateChange)
	p.bulkhead.applyConfig(config)
	return p
}

// listPolicies returns the policies that p stands for: those of all keys for the root of a group, or else p.
func (p *Policy) listPolicies() []*Policy {
	if p.group != nil && p == p.root {
		return p.group.listMembers()
	}
	return []*Policy{p}
}

// System returns the name of the system that p protects.
func (p *Policy) System() string { return p.settings.Load().config.system }

// Config returns the settings that p applies now.
func (p *Policy) Config() Config { return p.settings.Load().config }

// State returns the state of the circuit breaker.
func (p *Policy) State() State { return p.breaker.getState() }

// CountBreakers returns the number of circuit breakers in each state. There is
// one in all, except in the policy that the observer of a [Group] receives.
func (p *Policy) CountBreakers() map[State]int {
	counts := map[State]int{}
	for _, policy := range p.listPolicies() {
		counts[policy.State()]++
	}
	return counts
}

// Bulkhead returns how much of the bulkhead is in use.
func (p *Policy) Bulkhead() BulkheadUsage {
	var total BulkheadUsage
	for _, policy := range p.listPolicies() {
		usage := policy.bulkhead.getUsage()
		total = BulkheadUsage{total.InUse + usage.InUse, total.Capacity + usage.Capacity, total.Waiting + usage.Waiting}
	}
	return total
}

func (s *systemState) getLogger() *slog.Logger { return cmp.Or(s.logger, slog.Default()) }
