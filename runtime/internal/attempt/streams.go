package attempt

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/timeout"
)

// Streams describes the response bodies and gRPC streams opened during an attempt.
type Streams struct {
	OpenCount, EndedCount int
	// Err is the error that ended the latest stream, or nil.
	Err error
}

// streamSet is the state that most attempts do not need. It is apart to keep their Context small.
type streamSet struct {
	watchdog *timeout.Watchdog
	// lastProgress is the time from Start to the latest data of an unfinished stream, or zero.
	lastProgress atomic.Int64

	mu        sync.Mutex
	counts    Streams
	hasOpened bool
	onEnded   func(error)
}

func (c *Context) getStreamSet() *streamSet {
	if c.streams.Load() == nil {
		c.streams.CompareAndSwap(nil, new(streamSet))
	}
	return c.streams.Load()
}

// lockStreams returns the attempt's streams, locked.
func (c *Context) lockStreams() *streamSet {
	set := c.getStreamSet()
	set.mu.Lock()
	return set
}

// BeginStream registers an open stream. Exactly one [Context.EndStream] must follow.
func (c *Context) BeginStream() {
	set := c.lockStreams()
	defer set.mu.Unlock()
	set.counts.OpenCount++
	if c.Kind == Streaming {
		// The operation may consume the stream itself, under the transport's read timeout.
		set.watchdog.SuspendTotal()
	}
}

// EndStream records that a stream has ended with err, which is nil after EOF or Close.
func (c *Context) EndStream(err error) {
	if c.Err() == nil {
		// A later timeout of the attempt does not interrupt this stream.
		c.getStreamSet().lastProgress.Store(0)
	}
	set := c.lockStreams()
	set.counts = Streams{OpenCount: set.counts.OpenCount - 1, EndedCount: set.counts.EndedCount + 1, Err: err}
	notify, isLast := set.onEnded, set.counts.OpenCount == 0
	if isLast && c.Kind == Streaming && !set.hasOpened {
		set.watchdog.RestartTotal()
	}
	set.mu.Unlock()
	if isLast && notify != nil {
		notify(err)
	}
}

// EndOpening records that the operation has returned. For a streaming attempt it ends
// the total timeout, and returns the timeout that has already canceled the stream, if any.
func (c *Context) EndOpening() *timeout.Error {
	if c.Kind != Streaming {
		return nil
	}
	set := c.lockStreams()
	defer set.mu.Unlock()
	set.hasOpened = true
	set.watchdog.SuspendTotal()
	return set.watchdog.GetTimeout()
}

// HasOpened reports whether the operation of a streaming attempt has returned its stream.
func (c *Context) HasOpened() bool {
	set := c.lockStreams()
	defer set.mu.Unlock()
	return set.hasOpened
}

// GetStreams returns the current counts.
func (c *Context) GetStreams() Streams {
	set := c.lockStreams()
	defer set.mu.Unlock()
	return set.counts
}

// WatchStreams returns the current counts, and from now on calls notify whenever the last open stream ends.
func (c *Context) WatchStreams(notify func(error)) Streams {
	set := c.lockStreams()
	defer set.mu.Unlock()
	set.onEnded = notify
	return set.counts
}

// RecordProgress records that a stream has delivered data.
func (c *Context) RecordProgress() {
	c.getStreamSet().lastProgress.Store(max(int64(time.Since(c.Start)), 1))
}

// IsProgressing reports whether an unfinished stream has delivered data within
// the read timeout and within the latter half of the attempt.
func (c *Context) IsProgressing() bool {
	last, elapsed := time.Duration(c.getStreamSet().lastProgress.Load()), time.Since(c.Start)
	return last > 0 && elapsed-last < min(c.Limits.Read.Limit, elapsed/2)
}
