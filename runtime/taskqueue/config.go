package taskqueue

import (
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/reslint/reslint/runtime/internal/settings"
	"github.com/reslint/reslint/runtime/resilience"
)

const (
	minRetryDelay = 10 * time.Millisecond
	minTimeout    = 50 * time.Millisecond
)

// Config holds the queue's settings. Only [Load] makes a usable one.
type Config struct{ values values }

type values struct {
	MaxAttempts   int           `env:"MAX_ATTEMPTS"`
	InitialDelay  time.Duration `env:"INITIAL_DELAY_MS"`
	MaxDelay      time.Duration `env:"MAX_DELAY_MS"`
	PostponeLimit time.Duration `env:"POSTPONE_LIMIT_MS"`
	Timeout       time.Duration `env:"TIMEOUT_MS"`
	Drain         time.Duration `env:"DRAIN_MS"`
	Workers       int           `env:"WORKERS"`
}

var defaults = values{
	MaxAttempts:   20,
	InitialDelay:  time.Second,
	MaxDelay:      time.Hour,
	PostponeLimit: time.Hour,
	Timeout:       time.Minute,
	Drain:         25 * time.Second, // within the 30 s that Kubernetes gives a pod
	Workers:       10,
}

// Load reads RESILIENCE__TASKS__* from the process environment, or from where
// the options say, as [resilience.Load] does. The error lists, by name, every
// variable of that section that is malformed, out of range, in conflict with
// another, or unknown. Other sections are left alone.
func Load(options ...resilience.LoadOption) (Config, error) {
	reader, v := settings.Open(options), defaults
	section := reader.Read(settings.Tasks, &v)
	section.Report("MAX_ATTEMPTS", settings.Between(v.MaxAttempts, 1, 1000))
	section.Report("INITIAL_DELAY_MS", settings.Between(v.InitialDelay, minRetryDelay, time.Hour))
	section.Report("MAX_DELAY_MS", settings.Between(v.MaxDelay, minRetryDelay, time.Hour))
	section.Report("POSTPONE_LIMIT_MS", settings.Between(v.PostponeLimit, 0, time.Hour))
	section.Report("TIMEOUT_MS", settings.Between(v.Timeout, minTimeout, time.Hour))
	section.Report("DRAIN_MS", settings.Between(v.Drain, minTimeout, time.Hour))
	section.Report("WORKERS", settings.Between(v.Workers, 1, river.QueueNumWorkersMax))
	if section.Valid("INITIAL_DELAY_MS") && v.MaxDelay < v.InitialDelay {
		section.Report("MAX_DELAY_MS", fmt.Sprintf("is %s, must be at least INITIAL_DELAY_MS (%s)", settings.Format(v.MaxDelay), settings.Format(v.InitialDelay)))
	}
	if err := reader.Err(); err != nil {
		return Config{}, fmt.Errorf("taskqueue: %w", err)
	}
	return Config{v}, nil
}
