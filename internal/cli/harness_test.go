package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

const goMod = drivertest.GoMod

// riskyPackage declares one risky function. callerPackage calls it, and has a finding on line 5.
const (
	riskyPackage  = "-- r/r.go --\npackage r\n\n// Go is risky.\nfunc Go() int { return 0 }\n"
	callerPackage = "-- a/a.go --\npackage a\n\nimport \"example.com/m/r\"\n\nfunc A() { r.Go() }\n"
	// standaloneFile is a file with a finding on line 6 that needs no other package.
	standaloneFile = "package p\n\n// Go is risky.\nfunc Go() {}\n\nfunc Use() { Go() }\n"
)

func TestMain(m *testing.M) {
	cacheDir, err := os.MkdirTemp("", "reslint-cache")
	if err != nil {
		panic(err)
	}
	for name, value := range map[string]string{
		"RESLINT_CACHE": cacheDir, config.EnvVar: "", "GOPROXY": "off", "GOFLAGS": "", "GOWORK": "",
	} {
		_ = os.Setenv(name, value)
	}
	code := m.Run()
	_ = os.RemoveAll(cacheDir)
	os.Exit(code)
}

type commandResult struct {
	code           int
	stdout, stderr string
}

// runReslint runs the command in dir with the drivertest analyzers instead of the real rules.
func runReslint(t *testing.T, dir string, args ...string) commandResult {
	t.Helper()
	return runCommand(t, &command{newSuite: new(drivertest.Analyzers).NewSuite}, dir, args)
}

func runCommand(t *testing.T, c *command, dir string, args []string) commandResult {
	t.Helper()
	var stdout, stderr strings.Builder
	c.stdout, c.stderr = &stdout, &stderr
	code := c.run(t.Context(), append([]string{"-C", dir}, args...))
	return commandResult{code, stdout.String(), stderr.String()}
}

// assertFindings checks the exit code and the "file:line" of each finding.
func (o commandResult) assertFindings(t *testing.T, code int, expectedLocations ...string) commandResult {
	t.Helper()
	var actualLocations []string
	for line := range strings.Lines(o.stdout) {
		actualLocations = append(actualLocations, strings.Join(strings.SplitN(line, ":", 3)[:2], ":"))
	}
	assert.Equal(t, expectedLocations, actualLocations, o.stderr)
	assert.Equal(t, code, o.code, o.stderr)
	return o
}

// assertStderr checks that standard error contains each of texts.
func (o commandResult) assertStderr(t *testing.T, texts ...string) commandResult {
	t.Helper()
	for _, text := range texts {
		assert.Contains(t, o.stderr, text)
	}
	return o
}
