package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

// oneClient has calls with no deadline on lines 9 to 11, through one client.
const oneClient = goMod + `-- .reslint.yaml --
{disable: [all], enable: [R-RES-TO-X1]}
-- bank/bank.go --
package bank

import "net/http"

var client = &http.Client{}

func Sync() {
	client.Get("https://bank.example/a") //reslint:ignore R-RES-TO-X1 the test ignores it
	client.Get("https://bank.example/b")
	client.Get("https://bank.example/c")
	client.Get("https://bank.example/d")
}
`

const (
	oneShotMain = "-- main.go --\npackage main\n\nimport \"example.com/m/bank\"\n\nfunc main() { bank.Sync() }\n"
	servingMain = `-- main.go --
package main

import (
	"net/http"

	"example.com/m/bank"
)

func main() {
	http.ListenAndServe("", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { bank.Sync() }))
}
`
)

func TestFailOnUsesTheSeverityOfTheProgramAndTheSettings(t *testing.T) {
	dir := drivertest.CreateTree(t, oneClient+oneShotMain)
	result := runWithRealRules(t, dir).assertFindings(t, exitFindings, "bank/bank.go:9")
	assert.Regexp(t, `: warning: .*; and 2 more calls: bank/bank.go:10, bank/bank.go:11 \(R-RES-TO-X1\)`, result.stdout)
	runWithRealRules(t, dir, "-fail-on=error").assertFindings(t, exitClean, "bank/bank.go:9")

	settings := "{disable: [all], enable: [R-RES-TO-X1], severity: [{rule: timeouts, level: error}]}"
	require.NoError(t, os.WriteFile(filepath.Join(dir, ".reslint.yaml"), []byte(settings), 0o600))
	runWithRealRules(t, dir, "-fail-on=error").assertFindings(t, exitFindings, "bank/bank.go:9")

	result = runWithRealRules(t, drivertest.CreateTree(t, oneClient+servingMain), "-fail-on=error").assertFindings(t, exitFindings, "bank/bank.go:9")
	assert.Contains(t, result.stdout, ": error: ")
}

func TestACallThatOnlyStartUpMakesIsAWarning(t *testing.T) {
	const startingMain = `-- main.go --
package main

import (
	"net/http"

	"example.com/m/bank"
)

func main() {
	bank.Sync()
	http.ListenAndServe("", nil)
}
`
	result := runWithRealRules(t, drivertest.CreateTree(t, oneClient+startingMain), "-fail-on=error").assertFindings(t, exitClean, "bank/bank.go:9")
	assert.Contains(t, result.stdout, ": warning: ")
}

func TestGroupingFollowsTheBaseline(t *testing.T) {
	dir := drivertest.CreateTree(t, oneClient)
	runWithRealRules(t, dir, "-write-baseline=baseline.json").assertFindings(t, exitClean)
	path := filepath.Join(dir, "bank", "bank.go")
	code, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(code, "\nfunc Added() { client.Get(\"https://bank.example/e\") }\n"...), 0o600))

	result := runWithRealRules(t, dir, "-baseline=baseline.json").assertFindings(t, exitFindings, "bank/bank.go:14")

	assert.NotContains(t, result.stdout, "more call")
}

func TestCausesAreIndependentOfTheCheckout(t *testing.T) {
	first := runWithRealRules(t, drivertest.CreateTree(t, oneClient+servingMain), "-format=json")
	second := runWithRealRules(t, drivertest.CreateTree(t, oneClient+servingMain), "-format=json")

	assert.Contains(t, first.stdout, `"cause"`)
	assert.Equal(t, first.stdout, second.stdout)
}

func TestInvalidSeveritiesAreRejected(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+"-- .reslint.yaml --\nseverity: [{rule: all, level: warn}]\n")

	runReslint(t, dir, "-fail-on=none").assertFindings(t, exitFailed).assertStderr(t, `-fail-on needs error or warning, and got "none"`)
	runReslint(t, dir).assertFindings(t, exitFailed).assertStderr(t, `:1: severity.level: unknown level "warn"; did you mean "warning"?`)
}

func TestCallersOfOneRetryHelperShareACause(t *testing.T) {
	const helper = `
func Try(send func() error) (err error) {
	for range 3 {
		if err = send(); err == nil {
			break
		}
	}
	return err
}
`
	const callers = `
func Pay() error    { return retry.Try(func() error { _, err := http.Post("https://bank.example/a", "", nil); return err }) }
func Refund() error { return retry.Try(func() error { _, err := http.Post("https://bank.example/b", "", nil); return err }) }
`
	const header = goMod + "-- .reslint.yaml --\n{disable: [all], enable: [R-RES-RE-X1, R-RES-RE-X3]}\n-- bank/bank.go --\npackage bank\nimport \"net/http\"\n"
	for name, module := range map[string]string{
		"same package":  header + strings.ReplaceAll(callers, "retry.", "") + helper,
		"other package": header + `import "example.com/m/retry"` + callers + "-- retry/retry.go --\npackage retry\n" + helper,
	} {
		t.Run(name, func(t *testing.T) {
			result := runWithRealRules(t, drivertest.CreateTree(t, module))

			assert.Regexp(t, `^bank/bank.go:4:.*; and 1 more call: bank/bank.go:5 \(R-RES-RE-X1\)\n.*\(R-RES-RE-X3\)\n$`, result.stdout)
		})
	}
}
