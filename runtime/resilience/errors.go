package resilience

import (
	"errors"
	"fmt"

	"github.com/reslint/reslint/runtime/internal/redact"
	"github.com/reslint/reslint/runtime/internal/timeout"
)

var (
	// ErrUnavailable means that the call was rejected and its operation never ran.
	// It is the only error that promises that nothing was sent.
	ErrUnavailable = errors.New("unavailable")
	// ErrOpen is the circuit breaker's rejection. It matches [ErrUnavailable].
	ErrOpen = fmt.Errorf("%w: circuit breaker is open", ErrUnavailable)
	// ErrFull is the bulkhead's rejection. It matches [ErrUnavailable].
	ErrFull = fmt.Errorf("%w: bulkhead is full", ErrUnavailable)
	// ErrTimeout means that the policy's total timeout, or the client's connect
	// or read timeout, ended the attempt. The operation may have happened.
	ErrTimeout = timeout.ErrExceeded
)

// Transient marks err as a failure that is worth retrying. Nil stays nil.
func Transient(err error) error { return markError(err, Retryable) }

// Permanent marks err as a client error: it is neither retried nor counted
// against the system. Nil stays nil.
func Permanent(err error) error { return markError(err, Answer) }

// IsPermanent reports whether the outermost mark on err is that of [Permanent].
func IsPermanent(err error) bool {
	marked, ok := errors.AsType[*markedError](err)
	return ok && marked.class == Answer
}

func markError(err error, class Class) error {
	if err == nil {
		return nil
	}
	return &markedError{err, class}
}

type markedError struct {
	error
	class Class
}

func (e *markedError) Unwrap() error { return e.error }

// addReason makes err match reason as well.
func addReason(reason, err error) error {
	if errors.Is(err, reason) {
		return err
	}
	return fmt.Errorf("%w: %w", reason, err)
}

// sanitizeError returns an error of an operation that ran as its caller may see it: with no
// secret in its text, and matching no rejection. Most errors need no change.
func sanitizeError(err error) error {
	if status, isStatusError := findStatus(err); status != nil && !isStatusError {
		err = redact.WithText(err.Error(), errors.Join(status, err))
	}
	err = redact.Error(err)
	if errors.Is(err, ErrUnavailable) {
		return &hiddenRejectionError{err}
	}
	return err
}

// hiddenRejectionError hides the rejection of a policy nested in an operation that ran. It has no
// Unwrap, through which errors.Is would find the rejection.
type hiddenRejectionError struct{ error }

func (e *hiddenRejectionError) Is(target error) bool {
	return !errors.Is(target, ErrUnavailable) && errors.Is(e.error, target)
}

func (e *hiddenRejectionError) As(target any) bool { return errors.As(e.error, target) }
