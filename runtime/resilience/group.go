package resilience

import (
	"container/list"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"github.com/reslint/reslint/runtime/internal/redact"
)

const (
	defaultMaxKeys = 10_000
	// maxKeyBytes fits a host name with a port. Of a longer key the group stores a digest.
	maxKeyBytes = 260
	// evictionCandidates is how many of the least recently used policies are searched for an idle one.
	evictionCandidates = 16
)

// Group is a bounded set of policies with the same settings, for a system whose
// hosts users choose, such as webhooks. Each key has its own breaker, bulkhead
// and retry budget. A Group is safe for concurrent use.
type Group struct {
	system  systemState
	maxKeys int

	mu       sync.Mutex
	elements map[string]*list.Element
	members  list.List // of groupMember, the most recently used first
}

type groupMember struct {
	key    string
	policy *Policy
}

// WithMaxKeys makes a [Group] keep at most maxKeys policies instead of 10,000.
func WithMaxKeys(maxKeys int) Option {
	return func(o *options) { o.maxKeys = &maxKeys }
}

// NewGroup makes the group of one system. The options apply to all its policies.
// Observers run once for the group, so metrics are labelled by system and never by key.
func NewGroup(cfg Config, opts ...Option) (*Group, error) {
	collected := collectOptions(opts)
	g := &Group{maxKeys: defaultMaxKeys, elements: map[string]*list.Element{}}
	if collected.maxKeys != nil {
		g.maxKeys = *collected.maxKeys
	}
	if g.maxKeys < 1 {
		return nil, fmt.Errorf("resilience: maxKeys is %d, must be at least 1", g.maxKeys)
	}
	g.system.group = g
	if err := g.system.initialize(cfg, collected); err != nil {
		return nil, err
	}
	return g, nil
}

// Policy returns the policy of key, which it creates on first use. Ask for it on
// each call: a full group evicts a policy that has not been asked for recently.
func (g *Group) Policy(key string) *Policy {
	if len(key) > maxKeyBytes {
		key = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(key)))
	}
	policy, hasEvicted := g.getOrCreatePolicy(key)
	if hasEvicted {
		g.system.runHooks(func(h *Hooks) {
			if h.KeyEvicted != nil {
				h.KeyEvicted()
			}
		})
	}
	return policy
}

func (g *Group) getOrCreatePolicy(key string) (policy *Policy, hasEvicted bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if element, ok := g.elements[key]; ok {
		g.members.MoveToFront(element)
		return element.Value.(groupMember).policy, false
	}
	if hasEvicted = g.members.Len() == g.maxKeys; hasEvicted {
		g.evictPolicy()
	}
	key = strings.Clone(key) // it may be a substring of a large request
	policy = g.system.newPolicy(redact.URL(key))
	g.elements[key] = g.members.PushFront(groupMember{key, policy})
	return policy, hasEvicted
}

// evictPolicy prefers a policy with no permit in use, whose replacement cannot exceed the bulkhead.
func (g *Group) evictPolicy() {
	for range evictionCandidates {
		oldest := g.members.Back()
		if oldest.Value.(groupMember).policy.bulkhead.getUsage().InUse == 0 {
			break
		}
		g.members.MoveToFront(oldest)
	}
	delete(g.elements, g.members.Remove(g.members.Back()).(groupMember).key)
}

// Len returns the number of policies that the group holds.
func (g *Group) Len() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.members.Len()
}

// Update is [Policy.Update] for all present and future policies of the group.
func (g *Group) Update(cfg Config) error { return g.system.root.Update(cfg) }

func (g *Group) listMembers() []*Policy {
	g.mu.Lock()
	defer g.mu.Unlock()
	policies := make([]*Policy, 0, g.members.Len())
	for element := g.members.Front(); element != nil; element = element.Next() {
		policies = append(policies, element.Value.(groupMember).policy)
	}
	return policies
}
