package analyzers_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/cli"
	"github.com/reslint/reslint/internal/suite"
)

// fixCase is one program of an archive testdata/fixes/<rule directory>.txtar, in which it has these sections:
//
//	<case>/program.go    declarations without package clause or imports, with func Run() and a finding of the rule
//	<case>/output        what Run prints
//	<case>/edits         the lines that -fix removes and adds; absent if it must change nothing
//	<case>/fixed-output  what Run prints after -fix; absent if that is the same
type fixCase struct {
	ruleID string
	// directory is relative to the module root.
	directory string
	sections  map[string]string
}

// TestFixesPreserveBehavior runs every case before and after the command's -fix.
func TestFixesPreserveBehavior(t *testing.T) {
	cases := loadFixCases(t)
	root := writeFixModule(t, cases)
	sources := map[string]string{}
	for _, c := range cases {
		sources[c.directory] = c.readProgram(t, root)
	}

	findingsBefore, outputBefore := runCommand(t, root), runPrograms(t, root)
	findingsAfter, outputAfter := runCommand(t, root, "-fix"), runPrograms(t, root)

	for _, c := range cases {
		t.Run(c.directory, func(t *testing.T) {
			finding := commandFinding{Rule: c.ruleID, File: c.directory + "/example.go"}
			assert.True(t, slices.Contains(findingsBefore, finding), "the program must have a finding of %s", c.ruleID)
			assert.Equal(t, c.sections["edits"] == "", slices.Contains(findingsAfter, finding), "the finding must remain exactly if there is no fix")
			assert.Equal(t, c.sections["edits"], diffLines(splitCodeLines(sources[c.directory]), splitCodeLines(c.readProgram(t, root))))
			assert.Equal(t, c.sections["output"], outputBefore[c.directory], "output before -fix")
			assert.Equal(t, cmp.Or(c.sections["fixed-output"], c.sections["output"]), outputAfter[c.directory], "output after -fix")
		})
	}
}

// TestOffersFixMatchesFixCases ties Rule.OffersFix to the fixes that TestFixesPreserveBehavior applies.
func TestOffersFixMatchesFixCases(t *testing.T) {
	cases := loadFixCases(t)
	for _, r := range suite.Rules() {
		hasEdits := slices.ContainsFunc(cases, func(c fixCase) bool { return c.ruleID == r.ID && c.sections["edits"] != "" })
		assert.Equal(t, hasEdits, r.OffersFix, "%s must set OffersFix exactly if testdata/fixes has a case with edits for it", r.ID)
	}
}

func loadFixCases(t *testing.T) (cases []fixCase) {
	t.Helper()
	for _, r := range suite.Rules() {
		archive, err := txtar.ParseFile(filepath.Join("testdata", "fixes", getRuleDirectory(r.ID)+".txtar"))
		if os.IsNotExist(err) {
			continue
		}
		require.NoError(t, err)
		for _, file := range archive.Files {
			directory := path.Join("programs", getRuleDirectory(r.ID), path.Dir(file.Name))
			if len(cases) == 0 || cases[len(cases)-1].directory != directory {
				cases = append(cases, fixCase{ruleID: r.ID, directory: directory, sections: map[string]string{}})
			}
			cases[len(cases)-1].sections[path.Base(file.Name)] = string(file.Data)
		}
	}
	require.NotEmpty(t, cases)
	return cases
}

// writeFixModule writes a package per case, and one main package that prints their output as a txtar archive.
func writeFixModule(t *testing.T, cases []fixCase) string {
	t.Helper()
	root := writeExampleModule(t)
	require.NoError(t, os.CopyFS(filepath.Join(root, "backend"), os.DirFS("testdata/fixes/backend")))
	var imports, calls strings.Builder
	for index, c := range cases {
		// The import installs the in-memory transport before the case's own initializers run.
		writeExample(t, root, c.directory, "import _ \"example.com/fixtures/backend\"\n"+c.sections["program.go"])
		fmt.Fprintf(&imports, "import case%d %q\n", index, "example.com/fixtures/"+c.directory)
		fmt.Fprintf(&calls, "fmt.Println(%q)\ncase%d.Run()\n", "-- "+c.directory+" --", index)
	}
	source := fmt.Appendf(nil, "package main\nimport \"fmt\"\n%sfunc main() {\n%s}\n", &imports, &calls)
	require.NoError(t, os.WriteFile(filepath.Join(root, "main.go"), source, 0o644))
	return root
}

func (c fixCase) readProgram(t *testing.T, root string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, c.directory, "example.go"))
	require.NoError(t, err)
	return string(content)
}

// splitCodeLines drops indentation and blank lines, which -fix may reformat.
func splitCodeLines(source string) (lines []string) {
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line+"\n")
		}
	}
	return lines
}

type commandFinding struct{ Rule, File string }

func runCommand(t *testing.T, root string, flags ...string) (findings []commandFinding) {
	t.Helper()
	t.Setenv("RESLINT_CACHE", sharedCacheDirectory)
	var stdout, stderr bytes.Buffer
	exitCode := cli.Run(t.Context(), append([]string{"-C", root, "-enable=all", "-format=json"}, append(flags, "./programs/...")...), &stdout, &stderr)
	require.LessOrEqual(t, exitCode, 1, stderr.String())
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &findings))
	return findings
}

// runPrograms returns each case's output by its directory.
func runPrograms(t *testing.T, root string) map[string]string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "run", ".")
	command.Dir = root
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	outputByDirectory := map[string]string{}
	for _, file := range txtar.Parse(output).Files {
		outputByDirectory[file.Name] = string(file.Data)
	}
	return outputByDirectory
}
