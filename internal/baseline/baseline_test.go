package baseline

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// everySubject has a finding on each kind of subject. testdata/baseline-v1.json holds them, and neither may ever change.
const everySubject = `package p

import «"example.com/shop/gen"

«//reslint:ignore R-RES-CB-X3
var breaker = «gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{«MaxRequests: 3, Timeout: «time.Minute})

const limit = «5

type «Port interface {
	«Pay(gen.Request) error
	«gen.Client
}

func (a *Adapter[T]) «Pay(id string) (any, error) {
	«a.client.R().SetBody(id).Post("/pay")
	«http.Get("/a")
	«http.Get("/a")
	a.client = &«http.Client{}
	a.client.Timeout = «time.Second
	«a.breakers["bank"].Reset()
	use(«a.breakers["bank"])
	«for {
		«switch id {
		case "":
			«return nil, nil
		}
	}
}
`

func createModule(t testing.TB) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/shop\n"), 0o600))
	return dir
}

// writeMarkedFile writes a Go file and returns a finding for each « in it.
func writeMarkedFile(t testing.TB, dir, name, code string) (findings []Finding) {
	path := filepath.Join(dir, name)
	for index, line := range strings.Split(code, "\n") {
		parts, column := strings.Split(line, "«"), 1
		for _, part := range parts[:len(parts)-1] {
			column += len(part)
			findings = append(findings, Finding{Rule: externalCallRule, File: path, Line: index + 1, Column: column})
		}
	}
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(code, "«", "")), 0o600))
	return findings
}

func listReported(baseline *Baseline, findings []Finding) (reported []Finding) {
	for i, verdict := range baseline.Match(findings, os.ReadFile) {
		if !verdict.IsAccepted() {
			reported = append(reported, findings[i])
		}
	}
	return reported
}

func createBaseline(t *testing.T, findings []Finding) (*Baseline, string) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	_, err := Write(path, findings, Scope{})
	require.NoError(t, err)
	baseline, err := NewFile(path).Read()
	require.NoError(t, err)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return baseline, string(text)
}

func readVersion1Baseline(t *testing.T) string {
	data, err := os.ReadFile("testdata/baseline-v1.json")
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func readBaselineText(t *testing.T, text string) (*Baseline, error) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return NewFile(path).Read()
}

func TestVersion1StillMatches(t *testing.T) {
	findings := writeMarkedFile(t, createModule(t), "a.go", everySubject)
	plain := readVersion1Baseline(t)
	var utf16Text []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + plain)) {
		utf16Text = binary.LittleEndian.AppendUint16(utf16Text, unit)
	}
	for name, text := range map[string]string{
		"as written": plain, "BOM": "\ufeff" + plain, "CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "UTF-16": string(utf16Text),
		"tabs": strings.ReplaceAll(plain, "  ", "\t"), "one line": strings.ReplaceAll(plain, "\n", ""),
		"a comma left by a deleted line": strings.Replace(plain, "}\n  ]", "},\n  ]", 1),
	} {
		baseline, err := readBaselineText(t, text)
		require.NoError(t, err, name)
		assert.Len(t, baseline.entries, len(findings), name)
		assert.Empty(t, listReported(baseline, findings), name)
	}
	_, text := createBaseline(t, findings)
	assert.Equal(t, strings.Replace(plain, `"version": 1`, `"version": 2`, 1), text)
}

func TestBaselineAfterAnEdit(t *testing.T) {
	const f, g = "func (a *A) f() { «a.client.Get(x, y) }\n", "func g() { «cb.Execute(func() { one() }) }\n"
	for name, c := range map[string]struct {
		code string
		// newFindings holds the indexes of the findings that must be reported.
		newFindings []int
		sameFile    bool
	}{
		"moved":                    {code: "\n\n// Doc.\n" + g + "\n" + f, sameFile: true},
		"reformatted":              {code: "func (a *A) f() {\r\n\t«a.client.\r\n\t\tGet(\r\n\t\tx, // first\r\n\t\ty,\r\n\t)\r\n}\r\n" + g, sameFile: true},
		"receiver renamed":         {code: "func (s A) f() { «s.client.Get(x, y) }\n" + g},
		"arguments edited":         {code: f + "func g() { _ = «cb.Execute(func() { one(); two() }) }\n"},
		"one fixed":                {code: g},
		"an identical second":      {code: "func (a *A) f() { «a.client.Get(x, y); «a.client.Get(x, y) }\n" + g, newFindings: []int{1}},
		"similar call before it":   {code: "func (a *A) f() { «a.client.Get(z); «a.client.Get(x, y) }\n" + g, newFindings: []int{0}},
		"replaced by another call": {code: "func (a *A) f() { «a.client.Post(x, y) }\n" + g, newFindings: []int{0}},
		"in another function":      {code: "func (a *B) f() { «a.client.Get(x, y) }\n" + g, newFindings: []int{0}},
	} {
		t.Run(name, func(t *testing.T) {
			baseline, before := createBaseline(t, writeMarkedFile(t, createModule(t), "a.go", "package p\n"+f+g))
			findings := writeMarkedFile(t, createModule(t), "a.go", "package p\n"+c.code)
			var expected []Finding
			for _, i := range c.newFindings {
				expected = append(expected, findings[i])
			}
			assert.Equal(t, expected, listReported(baseline, findings))
			_, after := createBaseline(t, findings)
			assert.Equal(t, c.sameFile, before == after)
		})
	}
}

func TestBaselineDistinguishesRulesAndFiles(t *testing.T) {
	const code = "package p\nfunc f() { «get() }"
	dir := createModule(t)
	findings := writeMarkedFile(t, dir, "a.go", code)
	baseline, _ := createBaseline(t, findings)
	findings[0].Rule = "R-RES-TO-X1"
	assert.Len(t, listReported(baseline, findings), 1)
	assert.Len(t, listReported(baseline, writeMarkedFile(t, dir, "copy/a.go", code)), 1)
}

func TestBaselineOfFindingsOutsideGoCode(t *testing.T) {
	dir := createModule(t)
	findings := append(writeMarkedFile(t, dir, "grammar.y", "%token «A\n«B"), writeMarkedFile(t, dir, "cut.go", "package p\nfunc f( { «get(")...)
	findings = append(findings, Finding{Rule: "R", File: filepath.Join(dir, "gone.go"), Line: 9})
	baseline, _ := createBaseline(t, findings)
	assert.Empty(t, listReported(baseline, findings))
}

func TestBaselineThatAnotherToolRewroteInASCII(t *testing.T) {
	baseline, err := readBaselineText(t, `{"format": "reslint-baseline", "version": 2, "findings": [
		{"rule": "R", "file": "a\/b.go", "in": "\u00e9\ud840\udc00", "at": "\\ud840\\udc00"}]}`)
	require.NoError(t, err)
	assert.Equal(t, Identity{Rule: "R", File: "a/b.go", In: "é𠀀", At: `\ud840\udc00`}, baseline.entries[0].Identity)
}

func TestEmptyBaselineSuppressesNothing(t *testing.T) {
	baseline, _ := createBaseline(t, nil)
	assert.Len(t, listReported(baseline, writeMarkedFile(t, createModule(t), "a.go", "package p\nfunc f() { «get(); «get() }")), 2)
}

func TestInvalidBaselineErrorsNameTheirCause(t *testing.T) {
	valid := readVersion1Baseline(t)
	for expected, text := range map[string]string{
		"is empty":               "",
		"not a baseline":         `[{"rule": "R-RES-WHERE-1"}]`,
		"upgrade reslint":        `{"format": "reslint-baseline", "version": 3, "findings": {}}`,
		"merge conflict":         strings.Replace(valid, "[\n", "[\n<<<<<<< HEAD\n", 1),
		"corrupt (line":          valid[:len(valid)/2],
		"text follows":           valid + valid,
		`needs a "version"`:      `{"format": "reslint-baseline", "findings": []}`,
		"without quotes":         `{"format": "reslint-baseline", "version": "1", "findings": []}`,
		"line 1 starts with ```": "```json\n" + valid + "```\n",
		"line 2 starts with //":  strings.Replace(valid, "\n", "\n  // accepted\n", 1),
		"line 5: an entry":       strings.Replace(valid, `"rule"`, `"rul"`, 1),
		"the limit of 32 MiB":    strings.Repeat(" ", maxBaselineSize+1),
	} {
		_, err := readBaselineText(t, text)
		assert.ErrorContains(t, err, expected)
		assert.ErrorContains(t, err, "baseline.json: ")
	}
	_, err := NewFile(filepath.Join(t.TempDir(), "none.json")).Read()
	assert.ErrorContains(t, err, "create it with -write-baseline")
}

func TestWriteBaselineReplacesOnlyABaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for text, replaced := range map[string]bool{
		"": true, strings.ReplaceAll(readVersion1Baseline(t), "  ", " "): true, readVersion1Baseline(t)[:100]: true,
		"package main\n": false, `{"a": 1}`: false, `{"format": "reslint-baseline", "version": 3}`: false,
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := Write(path, nil, Scope{})
		after, readErr := os.ReadFile(path)
		require.NoError(t, readErr)
		assert.Equal(t, replaced, err == nil, text)
		assert.Equal(t, replaced, string(after) != text, text)
	}
}

// BenchmarkLargeRun has 20,000 findings, all in one function.
func BenchmarkLargeRun(b *testing.B) {
	dir := createModule(b)
	findings := writeMarkedFile(b, dir, "a.go", "package p\nfunc f() {\n"+strings.Repeat("\t«http.Get(url)\n", 20_000)+"}\n")
	path := filepath.Join(dir, "baseline.json")
	_, err := Write(path, findings, Scope{})
	require.NoError(b, err)
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			baseline, err := NewFile(path).Read()
			require.NoError(b, err)
			require.Empty(b, listReported(baseline, findings))
		}
	})
}
