// Package health tells whether the systems that a service calls are up, without
// letting the question load them: each is probed at most once per cache period.
package health

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/redact"
	"github.com/reslint/reslint/runtime/resilience"
)

const (
	defaultTTL = 30 * time.Second
	// A failure is cached briefly, so that one lost packet does not fail several readiness
	// requests. The period doubles with each consecutive failure.
	minFailureTTL, maxFailureTTL = time.Second, 5 * time.Second
	maxDoublings                 = 16
)

// Check is the cached probe of one system. It is safe for concurrent use, and
// probes only when it is asked.
type Check struct {
	system       string
	probe        func(context.Context) error
	ttl, timeout time.Duration
	isOptional   bool

	mu           sync.Mutex
	latest       *probeRun
	failureCount int // consecutive
	runningCount int // includes the probes that have outlived their timeout
}

// Result is what a probe found.
type Result struct {
	// Err is nil if the system is up.
	Err       error
	CheckedAt time.Time
}

// probeRun is one run of the probe.
type probeRun struct {
	once      sync.Once
	completed chan struct{} // closed once result is set: by the probe, or by its timeout
	result    Result
	previous  Result // of the run before it
	isRunning bool   // guarded by Check.mu
}

// An Option changes a [Check] as it is made.
type Option func(*Check)

// WithTTL caches a success for ttl instead of 30 s. A failure is cached for 1 to 5 s, and never longer than ttl.
func WithTTL(ttl time.Duration) Option { return func(c *Check) { c.ttl = ttl } }

// WithTimeout limits the probe to timeout instead of the system's total timeout.
func WithTimeout(timeout time.Duration) Option { return func(c *Check) { c.timeout = timeout } }

// Optional marks a system that the service can work without: [Handler] reports
// it, but stays ready while it is down, and waits only half a second for its probe.
func Optional() Option { return func(c *Check) { c.isOptional = true } }

// NewCheck makes the check of one system. The probe should be a light request,
// made outside the system's policy, and should end with its context. With that
// context, the requests of a client that applies a policy itself bypass the policy.
func NewCheck(cfg resilience.Config, probe func(context.Context) error, opts ...Option) (*Check, error) {
	c := &Check{system: cfg.System(), probe: probe, ttl: defaultTTL, timeout: cfg.Timeout.Total}
	for _, opt := range opts {
		opt(c)
	}
	switch {
	case c.system == "":
		return nil, errors.New("health: the Config was not loaded; take it from resilience.Load")
	case probe == nil:
		return nil, fmt.Errorf("health: check of %s has no probe", c.system)
	case c.ttl <= 0 || c.timeout <= 0:
		return nil, fmt.Errorf("health: check of %s: the TTL (%s) and the timeout (%s) must be positive", c.system, c.ttl, c.timeout)
	}
	return c, nil
}

// Result returns the cached result, or waits for a probe that all who ask share.
// If ctx ends first, the result has its error, and the probe goes on for the others.
func (c *Check) Result(ctx context.Context) Result {
	run := c.getOrStartRun()
	if run.waitForResult(ctx); !run.hasResult() {
		return Result{Err: ctx.Err(), CheckedAt: time.Now()}
	}
	return run.result
}

func (c *Check) getOrStartRun() *probeRun {
	c.mu.Lock()
	defer c.mu.Unlock()
	if run := c.latest; run == nil || run.hasResult() && time.Since(run.result.CheckedAt) >= c.computeTTL() {
		c.latest = &probeRun{completed: make(chan struct{}), isRunning: true}
		if run != nil {
			c.latest.previous = run.result
		}
		c.runningCount++
		go c.runProbe(c.latest)
	}
	return c.latest
}

// computeTTL returns how long the latest result is cached.
func (c *Check) computeTTL() time.Duration {
	switch {
	case c.failureCount == 0:
		return c.ttl
	case c.latest.isRunning:
		// Probes that ignore their timeout must neither pile up nor keep the system down for good.
		return min(c.ttl, defaultTTL) << min(c.runningCount-1, maxDoublings)
	}
	return min(minFailureTTL<<min(c.failureCount-1, maxDoublings), maxFailureTTL, c.ttl)
}

func (c *Check) countResult(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.failureCount++; err == nil {
		c.failureCount = 0
	}
}

func (run *probeRun) waitForResult(ctx context.Context) {
	select {
	case <-run.completed:
	case <-ctx.Done():
	}
}

func (run *probeRun) hasResult() bool {
	select {
	case <-run.completed:
		return true
	default:
		return false
	}
}

// runProbe gives the probe a context of its own, so that a caller that stops waiting cannot
// put a failure in the cache.
func (c *Check) runProbe(run *probeRun) {
	ctx, cancel := context.WithTimeout(attempt.WithBypass(context.Background()), c.timeout)
	defer cancel()
	setResult := func(err error) {
		run.once.Do(func() {
			if err != nil && ctx.Err() != nil {
				err = fmt.Errorf("%w after %s: %w", resilience.ErrTimeout, c.timeout, ctx.Err())
			}
			if err != nil {
				err = redact.Error(err)
				slog.Warn("health probe failed", "system", c.system, "error", err)
			}
			run.result = Result{Err: err, CheckedAt: time.Now()}
			c.countResult(err)
			close(run.completed)
		})
	}
	defer context.AfterFunc(ctx, func() { setResult(ctx.Err()) })()

	err := errors.New("the probe ended its goroutine")
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the probe panicked: %v", value)
		}
		setResult(err)
		c.mu.Lock()
		defer c.mu.Unlock()
		run.isRunning = false
		c.runningCount--
	}()
	err = c.probe(ctx)
}

// Get returns a probe that passes when a GET of url returns 2xx or 3xx.
func Get(client *http.Client, url string) func(context.Context) error {
	return func(ctx context.Context) error {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		defer func() { _ = resp.Body.Close() }()
		// Reading a short body to its end saves the connection.
		if resp.ContentLength > 0 {
			_, _ = io.CopyN(io.Discard, resp.Body, 4<<10)
		}
		if resp.StatusCode < http.StatusBadRequest {
			return nil
		}
		return resilience.CheckStatus(resp)
	}
}
