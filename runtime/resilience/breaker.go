package resilience

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// State is the state of a circuit breaker.
type State int

// The states of a circuit breaker.
const (
	Closed State = iota
	HalfOpen
	Open
)

// String returns "closed", "half-open" or "open".
func (s State) String() string {
	if s < Closed || s > Open {
		return fmt.Sprintf("State(%d)", int(s))
	}
	return [...]string{"closed", "half-open", "open"}[s]
}

// StateChange is one transition of a circuit breaker.
type StateChange struct {
	System   string
	From, To State
	// FailureRate is that of the window or the probes that caused the change.
	// From open to half-open, it is the rate that opened the breaker.
	FailureRate float64
	// Key is the policy's key in its [Group], without the secrets of a URL. It is empty outside a group.
	Key string
}

// attemptResult is how the breaker counts an attempt.
type attemptResult uint8

const (
	resultIgnored attemptResult = iota
	resultSuccess
	resultFailure
)

// A generation is one period in one state. It is the permit of the attempts that
// it admits, whose results count only while it is current.
type generation struct{ state State }

// observedRejection is the permit of an attempt that only [ModeObserve] admits. It is never current.
var observedRejection = &generation{Open}

// initialOpenPeriod doubles after each failed probe, up to the default HalfOpenAfter.
const initialOpenPeriod = 5 * time.Second

// breaker is the circuit breaker's state machine. While the system is healthy it
// takes no lock and does not read the clock. Its methods queue transitions, which
// notifyStateChanges delivers.
type breaker struct {
	onChange func(StateChange)

	generation atomic.Pointer[generation]
	// windowAllSuccess means that one more success would change nothing.
	windowAllSuccess atomic.Bool
	hasChanges       atomic.Bool

	mu            sync.Mutex
	config        *Config
	window        window
	failureRate   float64 // at the last transition
	openedAt      time.Time
	reopenCount   int // failed half-open periods since the breaker was closed
	pendingProbes int
	probeDeadline time.Time
	changes       []StateChange
	isNotifying   bool
}

func (b *breaker) initialize(config *Config, onChange func(StateChange)) {
	b.config, b.onChange = config, onChange
	b.window.resize(config.Breaker.SlidingWindowSize)
	if config.Breaker.Mode == ModeOpen {
		b.generation.Store(&generation{Open})
	} else {
		b.generation.Store(&generation{Closed})
	}
}

// applyConfig keeps the recorded results, and the state unless a mode forces or stops forcing it.
func (b *breaker) applyConfig(config *Config) {
	b.mu.Lock()
	defer b.mu.Unlock()
	wasForcedOpen := b.config.Breaker.Mode == ModeOpen
	b.config = config
	b.window.resize(config.Breaker.SlidingWindowSize)
	b.windowAllSuccess.Store(false)
	hasPassedProbes := b.generation.Load().state == HalfOpen && b.window.totalCount >= config.Breaker.HalfOpenAttempts
	switch mode := config.Breaker.Mode; {
	case mode == ModeOpen:
		b.enterState(Open)
	case mode == ModeClosed, wasForcedOpen, hasPassedProbes:
		b.enterState(Closed)
	}
}

// acquirePermit returns nil if the attempt is rejected. Any other permit must be passed to recordResult once.
func (b *breaker) acquirePermit() *generation {
	if current := b.generation.Load(); current.state == Closed {
		return current
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	current := b.advanceTime()
	switch {
	case current.state == Closed:
		return current
	case current.state == HalfOpen && b.pendingProbes+b.window.totalCount < b.config.Breaker.HalfOpenAttempts:
		b.pendingProbes++
		// A probe may wait in the bulkhead before its total timeout starts.
		b.probeDeadline = time.Now().Add(b.config.Timeout.Connect + b.config.Timeout.Total)
		return current
	case b.config.Breaker.Mode == ModeObserve:
		return observedRejection
	}
	return nil
}

// isCurrent reports whether no transition has happened since permit was acquired.
func (b *breaker) isCurrent(permit *generation) bool {
	return permit == observedRejection || permit == b.generation.Load()
}

func (b *breaker) recordResult(permit *generation, result attemptResult) {
	changesNothing := result == resultIgnored || result == resultSuccess && b.windowAllSuccess.Load()
	if permit.state == Closed && changesNothing {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if permit != b.generation.Load() {
		return
	}
	config := &b.config.Breaker
	if result != resultIgnored {
		b.window.addResult(result == resultFailure, config.FailureRateThreshold)
	}
	if permit.state == HalfOpen {
		b.pendingProbes--
		if result == resultFailure {
			b.enterState(Open)
		} else if b.window.totalCount >= config.HalfOpenAttempts {
			b.enterState(Closed)
		}
		return
	}
	b.windowAllSuccess.Store(b.window.isAllSuccess())
	if config.Mode != ModeClosed && b.window.exceedsThreshold(config) {
		b.enterState(Open)
	}
}

// advanceTime makes the transitions that are due, and returns the current generation.
func (b *breaker) advanceTime() *generation {
	now := time.Now()
	// A probe that ignores its context would otherwise keep the breaker half-open for good.
	if b.pendingProbes > 0 && now.After(b.probeDeadline) {
		b.window.addResult(true, b.config.Breaker.FailureRateThreshold)
		b.enterState(Open)
		b.openedAt = b.probeDeadline
	}
	canProbe := b.generation.Load().state == Open && b.config.Breaker.Mode != ModeOpen
	if canProbe && now.Sub(b.openedAt) >= b.computeOpenPeriod() {
		b.enterState(HalfOpen)
	}
	return b.generation.Load()
}

func (b *breaker) computeOpenPeriod() time.Duration {
	period := b.config.Breaker.HalfOpenAfter
	if b.config.hasFixedOpenPeriod() {
		return period
	}
	const maxDoublings = 8
	return min(initialOpenPeriod<<min(b.reopenCount, maxDoublings), period)
}

func (b *breaker) enterState(next State) {
	previous := b.generation.Load().state
	if next == previous {
		return
	}
	if previous != Open {
		b.failureRate = b.window.computeFailureRate()
	}
	switch {
	case next == Closed:
		b.reopenCount = 0
	case previous == HalfOpen:
		b.reopenCount++
	}
	if next == Open {
		b.openedAt = time.Now()
	}
	b.pendingProbes = 0
	b.window.reset()
	b.windowAllSuccess.Store(false)
	b.generation.Store(&generation{next})
	b.changes = append(b.changes, StateChange{System: b.config.system, From: previous, To: next, FailureRate: b.failureRate})
	b.hasChanges.Store(true)
}

func (b *breaker) getState() State {
	if b.generation.Load().state == Closed {
		return Closed
	}
	b.mu.Lock()
	state := b.advanceTime().state
	b.mu.Unlock()
	b.notifyStateChanges()
	return state
}

// notifyStateChanges passes the queued changes to onChange, in order and with no
// lock held. If another goroutine is doing so already, that one delivers them.
func (b *breaker) notifyStateChanges() {
	for b.hasChanges.Load() && b.notifyNextChange() {
	}
}

func (b *breaker) notifyNextChange() bool {
	b.mu.Lock()
	if b.isNotifying || len(b.changes) == 0 {
		b.mu.Unlock()
		return false
	}
	change := b.changes[0]
	b.changes, b.isNotifying = b.changes[1:], true
	b.hasChanges.Store(len(b.changes) > 0)
	b.mu.Unlock()

	defer func() {
		b.mu.Lock()
		b.isNotifying = false
		b.mu.Unlock()
	}()
	b.onChange(change)
	return true
}
