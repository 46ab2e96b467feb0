package resilience

import (
	"fmt"
	"slices"
	"strings"
)

// BreakerMode is the value of CB__MODE, with which an operator overrides the circuit breaker.
type BreakerMode int

const (
	// ModeAuto opens and closes the breaker by the results of attempts. It is the default.
	ModeAuto BreakerMode = iota
	// ModeOpen rejects every call.
	ModeOpen
	// ModeClosed never opens the breaker.
	ModeClosed
	// ModeObserve changes state as ModeAuto does, but rejects no call.
	ModeObserve
)

var modeNames = []string{"auto", "open", "closed", "observe"}

// String returns "auto", "open", "closed" or "observe".
func (m BreakerMode) String() string {
	if m < ModeAuto || m > ModeObserve {
		return fmt.Sprintf("BreakerMode(%d)", int(m))
	}
	return modeNames[m]
}

// MarshalText returns the name that [BreakerMode.String] gives.
func (m BreakerMode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText accepts the names that [BreakerMode.String] gives, in any case.
func (m *BreakerMode) UnmarshalText(text []byte) error {
	index := slices.Index(modeNames, strings.ToLower(string(text)))
	if index < 0 {
		return fmt.Errorf("%.40q is not one of %s", text, strings.Join(modeNames, ", "))
	}
	*m = BreakerMode(index)
	return nil
}
