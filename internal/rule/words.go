package rule

import (
	"strings"
	"time"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
)

// JoinWords joins words as prose does: "a, b and c".
func JoinWords(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// FormatDuration prints a constant duration.
func FormatDuration(duration policy.Quantity) string {
	return time.Duration(duration.Value).Round(time.Millisecond).String()
}

// FormatKind names a stateful object by its kinds.
func FormatKind(kind catalog.PolicyKind) string {
	switch kind {
	case catalog.Breaker:
		return "breaker"
	case catalog.Bulkhead:
		return "bulkhead"
	case catalog.Limiter:
		return "rate limiter"
	case catalog.Pool:
		return "connection pool"
	}
	return "policy"
}
