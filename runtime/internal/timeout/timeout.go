// Package timeout holds the timeouts of one system and their errors, which the
// policy, the HTTP transport and the gRPC interceptors share.
package timeout

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrExceeded is resilience.ErrTimeout.
var ErrExceeded = errors.New("timeout")

// MinAttemptDuration is how long an attempt must have run before the caller's
// deadline counts against the system. Without it, callers with short deadlines
// would open the breaker for everyone; if no deadline counted, a hung system
// would never open it.
const MinAttemptDuration = 250 * time.Millisecond

// Error is one timeout of a system, and the error that reports its expiry. Like
// the timeouts of net/http, it matches context.DeadlineExceeded and has a Timeout method.
type Error struct {
	System string
	Name   string // "read" or "total"
	Limit  time.Duration
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s timeout of %s exceeded", e.System, e.Name, e.Limit)
}

// Timeout returns true.
func (e *Error) Timeout() bool { return true }

// Is matches [ErrExceeded] and context.DeadlineExceeded.
func (e *Error) Is(target error) bool {
	return target == ErrExceeded || target == context.DeadlineExceeded
}
