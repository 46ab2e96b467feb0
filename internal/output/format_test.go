package output

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/terminal"
)

// createModule writes a module, svc, inside a repository, and returns the module's directory.
func createModule(t testing.TB) string {
	root := t.TempDir()
	dir := filepath.Join(root, "svc")
	require.NoError(t, os.Mkdir(dir, 0o700))
	require.NoError(t, os.Mkdir(filepath.Join(root, ".git"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/shop\n"), 0o600))
	return dir
}

// writeMarkedFile writes a Go file and returns a finding for each « in it, which ends at the next ».
func writeMarkedFile(t testing.TB, dir, name, code string) []Finding {
	path := filepath.Join(dir, name)
	var findings []Finding
	var clean strings.Builder
	line, column := 1, 1
	for _, r := range code {
		switch r {
		case '«':
			findings = append(findings, Finding{Rule: "R-RES-WHERE-1", Analyzer: "whereprot", File: path, Line: line, Column: column, Message: "unprotected (R-RES-WHERE-1)", Severity: rule.Error})
		case '»':
			findings[len(findings)-1].EndLine, findings[len(findings)-1].EndColumn = line, column
		default:
			clean.WriteRune(r)
			if column += len(string(r)); r == '\n' {
				line, column = line+1, 1
			}
		}
	}
	require.NoError(t, os.WriteFile(path, []byte(clean.String()), 0o600))
	return findings
}

func formatFindings(t *testing.T, format Format, findings []Finding, options Options) string {
	var out bytes.Buffer
	require.NoError(t, Write(&out, format, findings, options))
	return out.String()
}

const twoCalls = "package p\r\n\r\nfunc f() {\r\n\t_, я := \"😀\", «http.Get(url)» // why\r\n\t«http.Post(\r\n\t)»\r\n}\r\n"

func TestPlainTextIsSortedAndDeduplicated(t *testing.T) {
	dir := createModule(t)
	f := writeMarkedFile(t, dir, "a.go", twoCalls)
	assert.Equal(t, "a.go:4:19: error: unprotected (R-RES-WHERE-1)\na.go:5:2: error: unprotected (R-RES-WHERE-1)\n",
		formatFindings(t, Text, []Finding{f[1], f[0], f[1]}, Options{Dir: dir}))
}

func TestTextOnATerminal(t *testing.T) {
	dir := createModule(t)
	findings := writeMarkedFile(t, dir, "a.go", strings.Replace(twoCalls, "😀", "\x1b", 1))
	assert.Equal(t, `a.go:4:16: error: unprotected (R-RES-WHERE-1)
  4 | _, я := "\x1b", http.Get(url) // why
    |                 ^^^^^^^^^^^^^

a.go:5:2: error: unprotected (R-RES-WHERE-1)
  5 | http.Post(
    | ^^^^^^^^^^

`, formatFindings(t, Text, findings, Options{Dir: dir, Style: terminal.Style{Interactive: true}}))
	assert.Contains(t, formatFindings(t, Text, findings, Options{Dir: dir, Style: terminal.Style{Interactive: true, Color: true}}), "\x1b[1ma.go:5:2:\x1b[0m")
}

func TestLongLineIsTruncatedAroundFinding(t *testing.T) {
	dir := createModule(t)
	padding := strings.Repeat("x", 5000)
	text := formatFindings(t, Text, writeMarkedFile(t, dir, "a.go", padding+"«get()»"+padding), Options{Dir: dir, Style: terminal.Style{Interactive: true}})
	assert.Contains(t, text, "xget()x")
	assert.Less(t, len(text), 400)
}

func TestJSON(t *testing.T) {
	dir := createModule(t)
	assert.JSONEq(t, `[{"rule": "R-RES-WHERE-1", "analyzer": "whereprot", "file": "../a.go", "line": 5, "column": 2, "endLine": 6, "endColumn": 3,
		"message": "unprotected (R-RES-WHERE-1)", "severity": "error", "cause": "2a3f6679c6cffc32",
		"url": "https://github.com/reslint/reslint/blob/main/docs/rules/r-res-where-1.md"}]`,
		formatFindings(t, JSON, writeMarkedFile(t, dir, "a.go", twoCalls)[1:], Options{Dir: filepath.Join(dir, "cmd")}))
}

func TestACleanRun(t *testing.T) {
	options := Options{Dir: createModule(t)}
	for format, expected := range map[Format]string{Text: "", GitHub: "", JSON: "[]\n", GitLab: "[]\n"} {
		assert.Equal(t, expected, formatFindings(t, format, nil, options), format)
	}
	assert.Contains(t, formatFindings(t, SARIF, nil, options), `"results": []`)
}

func TestGitHub(t *testing.T) {
	dir := createModule(t)
	assert.Equal(t, "::error file=svc/a.go,line=4,endLine=4,col=16,endColumn=29,title=reslint R-RES-WHERE-1::svc/a.go:4:19: unprotected (R-RES-WHERE-1)\n"+
		"::error file=svc/a.go,line=5,endLine=6,title=reslint R-RES-WHERE-1::svc/a.go:5:2: unprotected (R-RES-WHERE-1)\n",
		formatFindings(t, GitHub, writeMarkedFile(t, dir, "a.go", twoCalls), Options{Dir: dir}))
}

func TestPathsAreRelativeToTheRepository(t *testing.T) {
	dir := createModule(t)
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(dir, link))
	findings := writeMarkedFile(t, link, "a.go", twoCalls)
	assert.Contains(t, formatFindings(t, GitHub, findings, Options{Dir: link}), "file=svc/a.go,")

	require.NoError(t, os.Remove(filepath.Join(dir, "..", ".git")))
	t.Setenv("GITHUB_WORKSPACE", filepath.Dir(dir))
	assert.Contains(t, formatFindings(t, GitHub, findings, Options{Dir: link}), "file=svc/a.go,")
}

func TestGitLabFingerprintsAreUniqueAndSurviveMoves(t *testing.T) {
	dir := createModule(t)
	issues := func(code string) (issues []gitlabIssue) {
		require.NoError(t, json.Unmarshal([]byte(formatFindings(t, GitLab, writeMarkedFile(t, dir, "a.go", code), Options{Dir: dir})), &issues))
		return issues
	}
	before, after := issues("package p\nfunc f() { «get(); «get() }"), issues("package p\n\nfunc f() {\n«get()\n«get()\n}")
	assert.NotEqual(t, before[0].Fingerprint, before[1].Fingerprint)
	assert.Equal(t, before[1].Fingerprint, after[1].Fingerprint)
	assert.Equal(t, "svc/a.go", after[1].Location.Path)
	assert.Equal(t, 5, after[1].Location.Lines.Begin)
	assert.Equal(t, "R-RES-WHERE-1", after[1].CheckName)
}

func TestSARIF(t *testing.T) {
	dir := createModule(t)
	rules := []*rule.Rule{{ID: "R-RES-GO-1"}, {ID: "R-RES-WHERE-1", Summary: "Protect it.", Rationale: strings.Repeat("é", 2000)}}
	sarif := formatFindings(t, SARIF, writeMarkedFile(t, dir, "a b.go", twoCalls)[:1], Options{Dir: dir, Rules: rules, Errors: []string{"broken"}})
	sarif = strings.Join(strings.Fields(sarif), "")
	for _, expected := range []string{
		`"uri":"svc/a%20b.go"`, `"ruleIndex":1`, `"executionSuccessful":false`,
		`"region":{"startLine":4,"startColumn":16,"endLine":4,"endColumn":29}`,
		`"fullDescription":{"text":"` + strings.Repeat("é", 1023) + `…"}`,
	} {
		assert.Contains(t, sarif, expected)
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	dir := createModule(t)
	findings := []Finding{{Rule: "R", File: filepath.Join(dir, "a,b:c\n.go"), Line: 1, Column: 1, Severity: rule.Error, Message: "100%0A\n::stop\x1b[2J\u202e\xff Call[T](x){0}"}}
	options := Options{Dir: dir, Style: terminal.Style{Interactive: true}}
	assert.Equal(t, `a,b:c\n.go:1:1: error: 100%0A\n::stop\x1b[2J\u202e\xff Call[T](x){0}`+"\n\n", formatFindings(t, Text, findings, options))
	assert.Equal(t, `::error file=svc/a%2Cb%3Ac%0A.go,line=1,endLine=1,col=1,endColumn=2,title=reslint R::`+
		`svc/a,b:c\n.go:1:1: 100%250A\n::stop\x1b[2J\u202e\xff Call[T](x){0}`+"\n", formatFindings(t, GitHub, findings, options))
	assert.Contains(t, formatFindings(t, SARIF, findings, options), `Call\\[T\\](x){{0}}`)
}

func TestWriteReportsAFailedWrite(t *testing.T) {
	closed, err := os.Create(filepath.Join(t.TempDir(), "out"))
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	for format := range writers {
		assert.ErrorIs(t, Write(closed, format, []Finding{{Rule: "R", File: "/a.go", Line: 1}}, Options{Dir: "/"}), os.ErrClosed, format)
	}
	assert.ErrorContains(t, Write(closed, "xml", nil, Options{}), `unknown format "xml"`)
}

func TestSummary(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, WriteSummary(&out, nil, nil))
	assert.Empty(t, out.String())

	findings := []Finding{
		{Rule: "R-A", Severity: rule.Error},
		{Rule: "R-LONG", Line: 1, Severity: rule.Warning, Cause: "bank"},
		{Rule: "R-LONG", Line: 2, Severity: rule.Warning, Cause: "bank"},
	}
	require.NoError(t, WriteSummary(&out, findings, []*rule.Rule{{ID: "R-A", Summary: "Do it."}}))
	assert.Equal(t, "3 findings with 2 causes (1 error, 2 warnings):\n  2  R-LONG\n  1  R-A     Do it.\nRun \"reslint explain R-LONG\" for the impact, the fix and an example.\n", out.String())
}

func TestProgressShowsOnlyOnALongRunOnATerminal(t *testing.T) {
	run := func(interactive bool, duration time.Duration) string {
		var out bytes.Buffer
		synctest.Test(t, func(*testing.T) {
			progress := startProgress(&out, terminal.Style{Interactive: interactive})
			time.Sleep(duration / 2)
			progress.Add(3)
			progress.Step()
			time.Sleep(duration / 2)
			progress.Stop()
			progress.Stop()
		})
		return out.String()
	}
	assert.Empty(t, run(false, time.Minute))
	assert.Empty(t, run(true, progressDelay/2))
	long := run(true, 4*time.Second)
	assert.Contains(t, long, "loading packages (1s)")
	assert.Contains(t, long, "analyzed 1 of 3 packages (3s)")
	assert.True(t, strings.HasSuffix(long, clearLine))
}
