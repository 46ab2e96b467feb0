package taskqueue

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/reslint/reslint/runtime/internal/redact"
	"github.com/reslint/reslint/runtime/resilience"
)

const (
	minPollDelay  = 100 * time.Millisecond
	maxErrorBytes = 4096

	// A rejected call sends nothing to the failing system, so postponed tasks
	// can run often and resume soon after the breaker closes.
	maxPostponement = time.Minute

	// maxUndecodableAge outlasts a rolling deploy. After it the task fails, so
	// that OnFailure reports it and Remove can delete it.
	maxUndecodableAge = 24 * time.Hour
)

// transition is the change of a task's state after one run.
type transition struct {
	outcome  outcome
	riverErr error // the result of Work: nil, a snooze, a cancellation or a failed attempt
	metadata taskMetadata
}

// decideTransition maps err, the result of a handler, to a transition.
func (c Config) decideTransition(err error, previous taskMetadata, now time.Time) transition {
	if err == nil {
		return transition{outcome: outcomeSuccess}
	}
	message := sanitizeForJSONB(redact.Text(err))
	if _, ok := errors.AsType[*undecodableError](err); ok {
		since := defaultTime(previous.UndecodableSince, now)
		if now.Sub(since) >= maxUndecodableAge {
			return failTask(ReasonUndecodable, message)
		}
		snooze := river.JobSnooze(c.computePostponement(now.Sub(since)))
		return transition{outcomeUndecodable, snooze, taskMetadata{UndecodableSince: since, SnoozeCause: message}}
	}
	// Before IsPermanent, since NotReady is marked Permanent for breakers.
	if notReady, ok := errors.AsType[*notReadyError](err); ok {
		remaining := notReady.deadline.Sub(now)
		if remaining <= 0 {
			return failTask(ReasonDeadline, message)
		}
		snooze := river.JobSnooze(min(max(notReady.delay, minPollDelay), remaining))
		return transition{outcomeNotReady, snooze, taskMetadata{SnoozeCause: message}}
	}
	if resilience.IsPermanent(err) {
		return failTask(ReasonPermanent, message)
	}
	if !errors.Is(err, resilience.ErrUnavailable) {
		return transition{outcomeError, errors.New(message), taskMetadata{}}
	}
	since := defaultTime(previous.RejectedSince, now)
	if now.Sub(since) >= c.values.PostponeLimit {
		return transition{outcomeError, errors.New(message), taskMetadata{RejectedSince: since}}
	}
	snooze := river.JobSnooze(c.computePostponement(now.Sub(since)))
	return transition{outcomePostponed, snooze, taskMetadata{RejectedSince: since, SnoozeCause: message}}
}

func failTask(reason Reason, message string) transition {
	return transition{outcomeError, river.JobCancel(errors.New(message)), taskMetadata{FailureReason: reason}}
}

func defaultTime(value, fallback time.Time) time.Time {
	if value.IsZero() {
		return fallback.UTC()
	}
	return value
}

// sanitizeForJSONB truncates text and replaces what jsonb rejects: U+0000 and invalid UTF-8.
func sanitizeForJSONB(text string) string {
	text = strings.ReplaceAll(text[:min(len(text), maxErrorBytes)], "\x00", "\uFFFD")
	return strings.ToValidUTF8(text, "\uFFFD")
}

// computePostponement waits as long again as the task has waited, which makes the delays grow exponentially.
func (c Config) computePostponement(elapsed time.Duration) time.Duration {
	return addJitter(min(max(elapsed, c.values.InitialDelay), c.values.MaxDelay, maxPostponement))
}

func (c Config) computeRetryDelay(attempt int) time.Duration {
	delay := c.values.InitialDelay
	for ; attempt > 1 && delay < c.values.MaxDelay; attempt-- {
		delay *= 2
	}
	return addJitter(min(delay, c.values.MaxDelay))
}

// addJitter picks from the upper half of delay, so that doubled delays still grow.
func addJitter(delay time.Duration) time.Duration {
	return delay/2 + rand.N(delay/2+1)
}
