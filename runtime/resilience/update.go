package resilience

import (
	"fmt"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/attempt"
)

// activeSettings is one immutable revision of a system's settings. A call keeps the revision that it started with.
type activeSettings struct {
	config Config
	limits *attempt.Limits
}

// lastRevision orders updates across policies, several of which may share an HTTP client.
var lastRevision atomic.Uint64

func newActiveSettings(cfg Config, revision uint64) *activeSettings {
	return &activeSettings{cfg, cfg.buildLimits(revision)}
}

// Update applies cfg, which must be of the same system, to the policy and to the
// clients whose requests run under it. The breaker keeps its state and results.
// Running calls keep their permits and timeouts, so a smaller bulkhead takes
// effect as they end. After an error the previous settings stay in effect.
//
// The policies of a [Group] share their settings: updating one updates all.
func (p *Policy) Update(cfg Config) error {
	err := cfg.validate()
	if err == nil && cfg.system != p.System() {
		err = fmt.Errorf("resilience: Update of the policy of %s was given the Config of %s", p.System(), cfg.system)
	}
	if err != nil {
		p.rejectUpdate(err)
		return err
	}

	previous, policies := p.replaceSettings(cfg)
	if wasRejected := p.hasRejectedUpdate.Swap(false); previous.hasSameSettings(cfg) && !wasRejected {
		return nil
	}
	p.getLogger().Info("resilience settings updated", "system", cfg.system, "changes", describeChanges(previous, cfg))
	for _, policy := range policies {
		policy.breaker.notifyStateChanges()
	}
	p.reportUpdate(nil)
	return nil
}

// replaceSettings returns the previous settings and the policies that it changed.
func (s *systemState) replaceSettings(cfg Config) (previous Config, policies []*Policy) {
	s.updateMu.Lock()
	defer s.updateMu.Unlock()
	if previous = s.settings.Load().config; previous.hasSameSettings(cfg) {
		return previous, nil
	}
	next := newActiveSettings(cfg, lastRevision.Add(1))
	// Stored first, so that a key added from now on starts with the new settings.
	s.settings.Store(next)
	policies = []*Policy{s.root}
	if s.group != nil {
		policies = append(policies, s.group.listMembers()...)
	}
	for _, policy := range policies {
		policy.breaker.applyConfig(&next.config)
		policy.bulkhead.applyConfig(&next.config)
	}
	return previous, policies
}

func (s *systemState) rejectUpdate(err error) {
	s.hasRejectedUpdate.Store(true)
	s.getLogger().Error("resilience settings rejected", "system", s.root.System(), "error", err)
	s.reportUpdate(err)
}

func (s *systemState) reportUpdate(err error) {
	s.runHooks(func(h *Hooks) {
		if h.SettingsUpdated != nil {
			h.SettingsUpdated(err)
		}
	})
}
