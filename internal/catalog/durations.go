package catalog

import (
	"slices"
	"strings"
)

// TakesOnlyTimeouts reports whether each time.Duration that the package at path accepts is a timeout or a delay.
func TakesOnlyTimeouts(path string) bool {
	return slices.Contains([]string{"context", "database/sql", "net", "net/http"}, path)
}

// IsTimerFunc reports whether the function name of the package at path arms a timer. A delay of 1 is the idiom for firing one at once.
func IsTimerFunc(path, name string) bool {
	return IsTimerPackage(path) && slices.Contains([]string{"After", "AfterFunc", "NewTimer", "NewTicker", "Tick", "Reset"}, name)
}

// IsDeadlineName reports whether a library function of that name uses the time that it receives as a deadline.
func IsDeadlineName(name string) bool { return strings.Contains(name, "Deadline") }

// IsTimeOffsetMethod reports whether the method name of the package at path adds a duration to a time.
func IsTimeOffsetMethod(path, name string) bool { return IsTimerPackage(path) && name == "Add" }

// ReturnsDurationWithUnit reports whether the function name of the package at path measures or parses a duration.
func ReturnsDurationWithUnit(path, name string) bool {
	return IsTimerPackage(path) && slices.Contains([]string{"ParseDuration", "Since", "Until", "Sub"}, name)
}

// Naming conventions for numbers that become durations.
var (
	// NanosecondCount matches the name of a number of nanoseconds, or of one that is derived from a duration.
	NanosecondCount = compileWords(`ns|nsecs?|nanos?|nanoseconds?|jitter|duration`)
	// CoarseCount matches the name of a number of attempts, or of a unit above the microsecond.
	CoarseCount = compileWords(`ms|msecs?|millis?|milliseconds?|secs?|seconds?|minutes?|hours?|attempts?|retry|retries`)
)
