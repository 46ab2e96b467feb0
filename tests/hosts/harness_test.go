package hosts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// repositoryRoot is the root of this repository. cacheRoot holds the caches that all tests share.
var repositoryRoot, cacheRoot string

func TestMain(m *testing.M) {
	var err error
	if repositoryRoot, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	if cacheRoot, err = os.MkdirTemp("", "reslint-hosts-"); err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"RESLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE"} {
		err = errors.Join(err, os.Setenv(name, filepath.Join(cacheRoot, name)))
	}
	if err = errors.Join(err, os.Unsetenv("RESLINT_CONFIG")); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(cacheRoot); err != nil {
		log.Print(err)
	}
}

var (
	buildReslint  = newBinaryBuilder("cmd/reslint")
	buildGolangci = newBinaryBuilder("plugin/golangci-lint")
	buildGopls    = newBinaryBuilder("plugin/gopls")
)

// newBinaryBuilder returns a function that builds the program in source on first use, and returns its path.
// The path matches the Makefile's, so the binary is linked only once.
func newBinaryBuilder(source string) func(*testing.T) string {
	build := sync.OnceValues(func() (string, error) {
		path := filepath.Join(repositoryRoot, "bin", filepath.Base(source))
		out, err := exec.Command("go", "-C", filepath.Join(repositoryRoot, source), "build", "-o", path).CombinedOutput()
		if err != nil {
			err = fmt.Errorf("building %s: %w\n%s", source, err, out)
		}
		return path, err
	})
	return func(t *testing.T) string {
		t.Helper()
		path, err := build()
		require.NoError(t, err)
		return path
	}
}

// commandResult is the result of running a program. output holds stdout and stderr.
type commandResult struct {
	exitCode       int
	stdout, output string
}

func runCommand(t *testing.T, dir string, argv ...string) commandResult {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return commandResult{cmd.ProcessState.ExitCode(), stdout.String(), stdout.String() + stderr.String()}
}

func mustRunCommand(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	r := runCommand(t, dir, argv...)
	require.Zero(t, r.exitCode, "%v:\n%s", argv, r.output)
	return r.stdout
}

// driver is one way to lint all the packages of a module.
type driver struct {
	name string
	argv func(t *testing.T, dir string) []string
	// findingsExitCode is the exit code when there are findings.
	findingsExitCode int
}

var (
	commandDriver = driver{"command", func(t *testing.T, _ string) []string {
		return []string{buildReslint(t), "./..."}
	}, 1}
	vetDriver = driver{"vet", func(t *testing.T, _ string) []string {
		return []string{"go", "vet", "-vettool=" + buildReslint(t), "./..."}
	}, 1}
	golangciDriver = driver{"golangci-lint", func(t *testing.T, _ string) []string {
		return getGolangciArgv(t, filepath.Join(repositoryRoot, "plugin/.golangci.yml"))
	}, 1}
	goplsDriver = driver{"gopls", func(t *testing.T, dir string) []string {
		files := mustRunCommand(t, dir, "go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...")
		return append([]string{buildGopls(t), "check"}, strings.FieldsFunc(files, func(r rune) bool { return r == '\n' })...)
	}, 0}

	drivers = []driver{commandDriver, vetDriver, golangciDriver, goplsDriver}
)

func getGolangciArgv(t *testing.T, config string) []string {
	return []string{
		buildGolangci(t), "run", "--config", config, "--enable-only=reslint", "--allow-parallel-runners",
		"--path-mode=abs", "--output.text.print-issued-lines=false",
	}
}

// finding holds the fields that every driver prints. File is relative to the module.
type finding struct {
	File          string
	Line, Column  int
	Message, Rule string
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
}

// findingLine allows for gopls's end position and for the linter's name after golangci-lint's message.
var findingLine = regexp.MustCompile(`(?m)^(\S.*?\.go):(\d+):(\d+)[-:\d]*: (.*\((R-RES-[A-Z0-9-]+)\))(?: \(reslint\))?$`)

func parseFindings(output, dir string) (findings []finding) {
	for _, match := range findingLine.FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[2])
		column, _ := strconv.Atoi(match[3])
		file := filepath.Clean(strings.TrimPrefix(match[1], dir+"/"))
		findings = append(findings, finding{file, line, column, match[4], match[5]})
	}
	return findings
}

// lint returns a driver's findings in order, and checks that its exit code agrees.
func (linter driver) lint(t *testing.T, dir string) []finding {
	t.Helper()
	argv := linter.argv(t, dir)
	// The command's text has one entry for each cause, and its JSON one for each location, as the other drivers do.
	isCommand := linter.name == "command"
	if isCommand {
		argv = slices.Insert(argv, 1, "-format=json")
	}
	r := runCommand(t, dir, argv...)
	findings := parseFindings(r.output, dir)
	if isCommand {
		findings = decodeJSON[[]finding](t, r.stdout)
	}
	slices.SortFunc(findings, func(a, b finding) int { return strings.Compare(a.String(), b.String()) })

	expectedExitCode := 0
	if len(findings) > 0 {
		expectedExitCode = linter.findingsExitCode
	}
	require.Equal(t, expectedExitCode, r.exitCode, r.output)
	require.NotContains(t, r.output, "could not check")
	require.NotContains(t, r.output, "related information")
	return findings
}

// summarizeFindings shortens findings to "file rule".
func summarizeFindings(findings []finding) (summaries []string) {
	for _, f := range findings {
		summaries = append(summaries, f.File+" "+f.Rule)
	}
	return summaries
}

func createTempDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return dir
}

// newService copies testdata/service to a directory of its own.
func newService(t *testing.T) string {
	return copyService(t, filepath.Join(createTempDir(t), "my service"))
}

func copyService(t *testing.T, dir string) string {
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/service")))
	mustRunCommand(t, dir, "go", "mod", "download")
	return dir
}

func writeFile(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func decodeJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}
