package taskqueue

import (
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"github.com/riverqueue/river/rivertype"

	"github.com/reslint/reslint/runtime/taskqueue/internal/argsjson"
)

// Kind names a type of task and ties it to the type of its arguments, which
// are stored as JSON. The name is stored too, so keep it from release to release.
//
//	const confirmOrder taskqueue.Kind[Confirmation] = "confirm_order"
type Kind[T any] string

var kindPattern = regexp.MustCompile(`^\w[\w.:-]{1,99}$`)

func (k Kind[T]) validate() error {
	if !kindPattern.MatchString(string(k)) {
		return fmt.Errorf("taskqueue: kind %q must be a word of 2 to 100 letters, digits and _ . : -", k)
	}
	return nil
}

// Task is one attempt at a stored task.
type Task[T any] struct {
	ID      int64
	Key     string // the idempotency key, the same in every attempt
	Args    T
	Attempt int // from 1
	// EnqueuedAt is when the task was enqueued, or last restarted by [Queue.Retry].
	EnqueuedAt time.Time
}

const formatVersion = 1

// envelope is the stored form of a task's arguments. Every later release must
// read every earlier version of it.
type envelope struct {
	Version int             `json:"version"`
	Key     string          `json:"key"`
	Args    json.RawMessage `json:"args"`
}

// taskMetadata is stored under "task" in a row's metadata, and is part of the stored format.
type taskMetadata struct {
	RestartedAt      time.Time `json:"restarted_at,omitzero"`      // the last restart after a failure
	RejectedSince    time.Time `json:"refused_since,omitzero"`     // the first of the current consecutive rejections
	UndecodableSince time.Time `json:"undecodable_since,omitzero"` // the first of the current consecutive decoding errors
	SnoozeCause      string    `json:"waiting,omitempty"`          // the error text of a snooze, which River does not record
	FailureReason    Reason    `json:"ended,omitempty"`            // why the task failed before its last attempt
}

func readMetadata(row *rivertype.JobRow) taskMetadata {
	var metadata struct{ Task taskMetadata }
	if err := json.Unmarshal(row.Metadata, &metadata); err != nil {
		return taskMetadata{} // edited by hand; the arguments are still valid
	}
	return metadata.Task
}

// decodeTask fails unless T represents the stored arguments exactly, apart from removedFields.
func decodeTask[T any](row *rivertype.JobRow, enqueuedAt time.Time, removedFields []string) (Task[T], error) {
	var stored envelope
	err := json.Unmarshal(row.EncodedArgs, &stored)
	if stored.Version != formatVersion {
		return Task[T]{}, fmt.Errorf("the task is stored in format %d, and this release reads format %d", stored.Version, formatVersion)
	}
	if err != nil {
		return Task[T]{}, fmt.Errorf("decoding the task: %w", err)
	}
	args, err := argsjson.Decode[T](stored.Args, removedFields)
	if err != nil {
		return Task[T]{}, fmt.Errorf("decoding the task's arguments as %T: %w", args, err)
	}
	return Task[T]{ID: row.ID, Key: stored.Key, Args: args, Attempt: row.Attempt, EnqueuedAt: enqueuedAt}, nil
}
