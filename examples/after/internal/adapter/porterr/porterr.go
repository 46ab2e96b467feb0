// Package porterr turns what a policy returns into the errors of the ports.
package porterr

import (
	"errors"
	"fmt"

	"github.com/reslint/reslint/examples/after/internal/core/port"
	"github.com/reslint/reslint/runtime/resilience"
)

// From keeps err in the chain, for logs and for the Retry-After header that the task queue honors.
func From(err error) error {
	if errors.Is(err, resilience.ErrUnavailable) {
		return fmt.Errorf("%w: %w", port.ErrUnavailable, err)
	}
	return fmt.Errorf("%w: %w", port.ErrFailed, err)
}

// Unexpected is for a response that the spec does not allow, which a retry will not change.
func Unexpected(operation string, status int) error {
	return resilience.Permanent(fmt.Errorf("%w: %s: unexpected response with status %d", port.ErrFailed, operation, status))
}
