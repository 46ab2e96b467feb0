package timeouts

import (
	"go/types"

	"github.com/reslint/reslint/analyzers/timeouts/internal/durationunit"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-12",
	Severity: rule.Error,
	Summary:  "A timeout or delay has exactly one unit.",
	Rationale: "A `time.Duration` counts nanoseconds. `Timeout: 30` fails every call, `time.Duration(seconds) + time.Second` " +
		"is one second whatever `seconds` is, and a parsed duration times `time.Second` is centuries or overflows. Multiply " +
		"a count by one unit, and use a duration as it is.",
	Exceptions: "A configured `Duration` of unknown unit times a unit, jitter that is derived from a `Duration`, an explicit " +
		"`time.Nanosecond` or `time.Microsecond`, and a timer of 1, which is meant to fire at once.",
	Limitations: "A variable that is assigned from itself, a value that reaches the timeout through a field of another " +
		"package, and the settings of a library that reslint does not know.",
	Bad: `
func NewClient(timeoutSeconds int) *http.Client {
	return &http.Client{Timeout: time.Duration(timeoutSeconds) + time.Second}
}`,
	Good: `
func NewClient(timeoutSeconds int) *http.Client {
	return &http.Client{Timeout: time.Duration(timeoutSeconds) * time.Second}
}`,
	Inspect: inspectUnits,
})

var unitMessages = map[durationunit.Kind]string{
	durationunit.MissingUnit: "%s has no unit, so %s gets it as nanoseconds and expires at once; multiply it by a unit such as time.Second",
	durationunit.AddedCount:  "%s adds a count to a duration, so the count changes %s by nanoseconds only; multiply the count by its unit",
	durationunit.DoubleUnit:  "%s multiplies two values that each have a unit, so %s gets a duration that is far too long or overflows; remove one unit",
}

func inspectUnits(pass *rule.Pass, code *model.Code) {
	for _, mistake := range durationunit.FindMistakes(code) {
		pass.Reportf(mistake.Range, unitMessages[mistake.Kind], types.ExprString(mistake.Expr), mistake.Sink)
	}
}
