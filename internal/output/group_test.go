package output

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/rule"
)

// writeCausedFindings returns warnings of one cause on lines 2 to 6, a warning with no cause on line 7, and
// on lines 8 and 9 a warning and an error of another rule, whose cause has the first one's name.
func writeCausedFindings(t *testing.T, header string) ([]Finding, Options) {
	dir := createModule(t)
	findings := writeMarkedFile(t, dir, "a.go", header+"package p; func f() {\n"+strings.Repeat("«get()»\n", 8)+"}")
	for i := range findings {
		findings[i].Severity, findings[i].Cause = rule.Warning, "bank"
	}
	findings[5].Cause = ""
	for i := 6; i < len(findings); i++ {
		findings[i].Rule, findings[i].Message = "R-B", "unbounded (R-B)"
	}
	findings[7].Severity = rule.Error
	return findings, Options{Dir: dir, Rules: []*rule.Rule{{ID: "R-RES-WHERE-1", LocationNoun: "call"}, {ID: "R-B", Severity: rule.Error}}}
}

func TestTextAndGitHubPrintOneEntryPerCauseErrorsFirst(t *testing.T) {
	findings, options := writeCausedFindings(t, "")

	assert.Equal(t, `a.go:9:1: error: unbounded; and 1 more location: a.go:8 (R-B)
a.go:2:1: warning: unprotected; and 4 more calls: a.go:3, a.go:4, a.go:5, ... (R-RES-WHERE-1)
a.go:7:1: warning: unprotected (R-RES-WHERE-1)
`, formatFindings(t, Text, findings, options))
	assert.Regexp(t, `^::error file=svc/a.go,line=9,.*: unbounded; and 1 more location: svc/a.go:8 \(R-B\)
::warning file=svc/a.go,line=2,.*; and 4 more calls: .*
::warning file=svc/a.go,line=7,.*
$`, formatFindings(t, GitHub, findings, options))
}

func TestSARIFAndGitLabKeepEachLocationWithItsSeverity(t *testing.T) {
	findings, options := writeCausedFindings(t, "")

	gitlab := formatFindings(t, GitLab, findings, options)
	assert.Equal(t, 7, strings.Count(gitlab, `"severity": "minor"`))
	assert.Equal(t, 1, strings.Count(gitlab, `"severity": "major"`))

	results, descriptors, _ := strings.Cut(formatFindings(t, SARIF, findings, options), `"tool":`)
	assert.Equal(t, 7, strings.Count(results, `"level": "warning"`))
	assert.Equal(t, 1, strings.Count(results, `"level": "error"`))
	assert.Regexp(t, `(?s)"level": "warning".*"level": "error"`, descriptors)
}

func TestCauseIDsSurviveAnotherCheckoutAndMovedLines(t *testing.T) {
	listCauses := func(header string) (causes []string) {
		findings, options := writeCausedFindings(t, header)
		require.NoError(t, json.Unmarshal([]byte(formatFindings(t, JSON, findings, options)), &findings))
		for _, f := range findings {
			causes = append(causes, f.Cause)
		}
		return causes
	}

	causes := listCauses("")

	first, own, other := causes[0], causes[5], causes[6]
	assert.Equal(t, []string{first, first, first, first, first, own, other, other}, causes)
	assert.Len(t, map[string]bool{first: true, own: true, other: true, "": true}, 4)
	assert.Equal(t, causes, listCauses("// Package p has a comment.\n"))
}
