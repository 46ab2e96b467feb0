package timeout

import (
	"context"
	"math"
	"sync"
	"time"
)

const never = time.Duration(math.MaxInt64)

// Watchdog is a context that its total timeout or its read timeout cancels, with
// that timeout as the cause. It has no deadline of its own, which gRPC would send
// to the server. One timer serves both timeouts, and is reset only when it fires early.
//
// The read timeout expires when an operation has been blocked for that long and no
// other has begun or ended in that time. A slow consumer therefore never causes it.
type Watchdog struct {
	context.Context
	cancel      context.CancelCauseFunc
	start       time.Time
	read, total *Error

	mu    sync.Mutex
	timer *time.Timer
	// These times are relative to start, or never.
	totalDue, readDue, timerDue time.Duration
	pendingCount                int
	expired                     *Error
}

// Start derives the context from parent, with timeouts that count from start. total may be nil.
func (w *Watchdog) Start(parent context.Context, start time.Time, read, total *Error) {
	w.Context, w.cancel = context.WithCancelCause(parent)
	w.start, w.read, w.total = start, read, total
	w.totalDue, w.readDue, w.timerDue = never, never, never
	if total != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.totalDue = total.Limit
		// No read timeout can be due sooner, so operations need not touch the timer.
		w.scheduleCheck(0, min(read.Limit, total.Limit))
	}
}

// Stop cancels the context and releases its timer.
func (w *Watchdog) Stop() {
	w.cancel(nil)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timerDue = 0 // earlier than any later check
	if w.timer != nil {
		w.timer.Stop()
	}
}

// BeginOperation precedes a read or a write.
func (w *Watchdog) BeginOperation() { w.countOperations(1) }

// EndOperation follows the read or the write.
func (w *Watchdog) EndOperation() { w.countOperations(-1) }

func (w *Watchdog) countOperations(change int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.readDue = never
	if w.pendingCount += change; w.pendingCount > 0 {
		now := time.Since(w.start)
		w.readDue = now + w.read.Limit
		w.scheduleCheck(now, w.readDue)
	}
}

// SuspendTotal stops the total timeout.
func (w *Watchdog) SuspendTotal() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.totalDue = never
}

// RestartTotal starts the total timeout anew.
func (w *Watchdog) RestartTotal() {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := time.Since(w.start)
	w.totalDue = now + w.total.Limit
	w.scheduleCheck(now, w.totalDue)
}

// GetTimeout returns the timeout with which w canceled the context, or nil. w may be nil.
func (w *Watchdog) GetTimeout() *Error {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.expired
}

func (w *Watchdog) scheduleCheck(now, due time.Duration) {
	if due >= w.timerDue {
		return
	}
	w.timerDue = due
	if w.timer == nil {
		w.timer = time.AfterFunc(due-now, w.checkTimeouts)
	} else {
		w.timer.Reset(due - now)
	}
}

func (w *Watchdog) checkTimeouts() {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch now := time.Since(w.start); {
	case w.Err() != nil:
		return
	case now >= w.readDue:
		w.expired = w.read
	case now >= w.totalDue:
		w.expired = w.total
	default:
		w.timerDue = never
		w.scheduleCheck(now, min(w.readDue, w.totalDue))
		return
	}
	w.cancel(w.expired)
}
