package breakertype_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/breakertype"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

const preamble = `package p
import ("errors"; "sync/atomic"; "time")
var _ atomic.Int64
var errRejected = errors.New("rejected")
`

// guardSource is a breaker with no name that says so.
const guardSource = `
type Guard struct { failures int; limit int; until time.Time; label string }

func (g *Guard) Run(operation func() error) error {
	if time.Now().Before(g.until) { return errRejected }
	err := operation()
	if err == nil { g.failures = 0; return nil }
	g.failures++
	if g.failures >= g.limit { g.until = time.Now().Add(time.Minute) }
	return err
}
`

func detectBreakers(t *testing.T, code string) []string {
	t.Helper()
	return term.Map(stagetest.Analyze(t, preamble+code).Code.BreakerTypes, func(breaker ref.NamedRange) string { return breaker.Name })
}

func TestDetect(t *testing.T) {
	const extraFields = "label string; a, b, c, d, e, f, h, i, j string"
	for name, test := range map[string]struct {
		// replacements holds pairs of old and new text in guardSource.
		replacements []string
		isBreaker    bool
	}{
		"unchanged":                  {nil, true},
		"counter reset on success":   {[]string{"failures", "n"}, true},
		"nested counters":            {[]string{"type Guard struct { failures int", "type counts struct { failures int }\ntype Guard struct { counts"}, true},
		"injected clock":             {[]string{"label string", "now func() time.Time", "time.Now()", "g.now()"}, true},
		"named, without operation":   {[]string{"Guard", "Breaker", "operation func() error", "outcome error", "operation()", "outcome"}, true},
		"unnamed, without operation": {[]string{"operation func() error", "outcome error", "operation()", "outcome"}, false},
		"no increment":               {[]string{"g.failures++", ""}, false},
		"no reset":                   {[]string{"g.failures = 0;", ""}, false},
		"no timestamp":               {[]string{"time.Now().Add(time.Minute)", "time.Time{}"}, false},
		"no clock comparison":        {[]string{"time.Now().Before(g.until)", "g.failures > g.limit"}, false},
		"timestamp after success":    {[]string{"g.until = time.Now().Add(time.Minute)", "", "return nil", "g.until = time.Now(); return nil"}, false},
		"login lockout":              {[]string{"Guard", "LoginGuard"}, false},
		"large and unnamed":          {[]string{"label string", extraFields}, false},
		"large and named":            {[]string{"label string", extraFields, "Guard", "Breaker"}, true},
		"counter for each key": {[]string{
			"failures int", "failures map[string]int", "g.failures = 0", "delete(g.failures, g.label)", "g.failures", "g.failures[g.label]",
		}, true},
		"atomic counter": {[]string{
			"failures int", "failures atomic.Int64", "g.failures = 0", "g.failures.Store(0)",
			"g.failures++", "g.failures.Add(1)", "g.failures >=", "int(g.failures.Load()) >=",
		}, true},
		"timer instead of timestamp": {[]string{
			"time.Now().Before(g.until)", "g.failures > g.limit", "g.until = time.Now().Add(time.Minute)", "time.AfterFunc(time.Minute, func() {})",
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			breakers := detectBreakers(t, strings.NewReplacer(test.replacements...).Replace(guardSource))
			assert.Equal(t, test.isBreaker, len(breakers) == 1, "breakers %v", breakers)
		})
	}
}

func TestWrapperIsNoBreakerInEitherOrder(t *testing.T) {
	wrapperSource := strings.NewReplacer("Guard", "Wrapper", "label string", "inner *Guard").Replace(guardSource)
	assert.Equal(t, []string{"Guard"}, detectBreakers(t, guardSource+wrapperSource))
	assert.Equal(t, []string{"Guard"}, detectBreakers(t, wrapperSource+guardSource))
}

func TestIsThresholdField(t *testing.T) {
	code := stagetest.Analyze(t, preamble+guardSource+`
		type Options struct { limit int }
		func NewGuard() *Guard { return &Guard{limit: 5} }`).Code
	var thresholds []string
	for _, declared := range code.Source.ListTypes() {
		require.False(t, breakertype.IsThresholdField(code.Source, code.Callees, code.Values, declared.Type(), nil))
		for _, field := range typesutil.ListFields(declared.Type()) {
			if breakertype.IsThresholdField(code.Source, code.Callees, code.Values, declared.Type(), field) {
				thresholds = append(thresholds, declared.Name()+"."+field.Name())
			}
		}
	}
	assert.Equal(t, []string{"Guard.limit"}, thresholds)
}
