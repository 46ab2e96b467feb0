package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

func TestFirstReleasesBaselineAndSettingsStillApply(t *testing.T) {
	archive, err := os.ReadFile("testdata/release1.txtar")
	require.NoError(t, err)
	dir := drivertest.CreateTree(t, string(archive))
	// Later releases add rules, so only those with an entry are compared.
	args := []string{"-disable=all", "-enable=" + strings.Join(regexp.MustCompile(`R-RES-[^"]+`).FindAllString(drivertest.ReadFile(t, dir, "baseline.json"), -1), ",")}
	unfiltered := runWithRealRules(t, dir, append(args, "-format=json")...).stdout
	assert.Equal(t, 2, strings.Count(unfiltered, "outbound call ListOrders"), "the wrapper's finding is at its callers: %s", unfiltered)
	runWithRealRules(t, dir, append(args, "-baseline=baseline.json")...).assertFindings(t, exitClean)
}

// testdata/baseline-v2.json is of the module in release1.txtar, and may never change.
func TestVersion2ExtentsStayComparable(t *testing.T) {
	archive, err := os.ReadFile("testdata/release1.txtar")
	require.NoError(t, err)
	path, err := filepath.Abs("testdata/baseline-v2.json")
	require.NoError(t, err)
	args := []string{"-baseline", path, "-disable=all", "-enable=R-RES-WHERE-1,R-RES-WHERE-2,R-RES-WHERE-3,R-RES-TO-X1,R-RES-RE-X1,R-RES-CFG-X1"}
	dir := drivertest.CreateTree(t, string(archive))
	runWithRealRules(t, dir, args...).assertFindings(t, exitClean)

	drivertest.WriteFiles(t, dir, strings.Replace(string(archive), "range 8", "range 9", 1))
	assert.Contains(t, runWithRealRules(t, dir, args...).stdout, "(attempts rose from 8 to 9; total delay in seconds rose from 7 to 8)")
}

func TestBaselineSettingAppliesToItsModule(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- .reslint.yaml --\nbaseline: base.json\n"+
		"-- inner/go.mod --\nmodule example.org/inner\n-- inner/.reslint.yaml --\n-- inner/p.go --\n"+standaloneFile)
	runReslint(t, dir).assertFindings(t, exitFailed).assertStderr(t, "base.json: no such baseline")
	runReslint(t, dir, "-write-baseline=base.json").assertFindings(t, exitClean)
	runReslint(t, dir).assertFindings(t, exitFindings, "inner/p.go:6")
	runReslint(t, filepath.Join(dir, "a")).assertFindings(t, exitClean)
	runReslint(t, dir, "-baseline=off").assertFindings(t, exitFindings, "a/a.go:5", "inner/p.go:6")

	require.NoError(t, os.Rename(filepath.Join(dir, "a"), filepath.Join(dir, "moved")))
	assert.NotContains(t, runReslint(t, dir, "-baseline=base.json").assertFindings(t, exitClean).stderr, "no longer has")
}

const acceptedModule = goMod + `
-- .reslint.yaml --
baseline: base.json
-- rest/rest.go --
package rest

import "net/http"

func Fetch(url string) error {
	_, err := http.Get(url)
	return err
}
-- bank/bank.go --
package bank

import (
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func Charge(url string) (err error) {
	for range 6 {
		if _, err = client.Post(url, "", nil); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func get(path string) error {
	_, err := client.Get("https://bank.example" + path)
	return err
}

func GetAccount(id string) error { return get("/accounts/" + id) }
-- app/app.go --
package app

import (
	"net/http"
	"time"

	"example.com/m/bank"
	"example.com/m/rest"
)

func ServeReport(http.ResponseWriter, *http.Request) {
	time.Sleep(10 * time.Second)
	_, _ = (&http.Client{Timeout: 2 * time.Minute}).Get("https://reports.example/latest")
}

func Run() { _, _ = bank.GetAccount("1"), rest.Fetch("https://a.example/a") }
`

func TestBaselineReportsAFindingThatGotWorse(t *testing.T) {
	dir := drivertest.CreateTree(t, acceptedModule)
	runWithRealRules(t, dir, "-write-baseline=base.json").assertFindings(t, exitClean)
	for _, c := range []struct{ old, new, expected string }{
		{"range 6", "range 1000", "worse than in the baseline (attempts rose from 6 to 1000"},
		{"Timeout: time.Second", "", "worse than in the baseline (now no timeout)"},
		{"func GetAccount(", `func GetCard() error { return get("/card") }` + "\nfunc GetAccount(", "(now also reached from GetCard)"},
		{"func Run(", `func Sync() { _ = rest.Fetch("https://b.example/b") }` + "\nfunc Run(", "(now also reached from app.Sync)"},
		{"func Run(", `func Show() { _ = bank.GetAccount("2") }` + "\nfunc Run(", ""},
		{"10 * time.Second", "20 * time.Second", "(sleep in seconds rose from 10 to 20)"},
		{"2 * time.Minute", "3 * time.Minute", "(timeout in seconds rose from 120 to 180)"},
		{"GetAccount", "FindAccount", ""},
		{"range 6", "range 4", ""},
	} {
		drivertest.WriteFiles(t, dir, strings.ReplaceAll(acceptedModule, c.old, c.new))
		if stdout := runWithRealRules(t, dir).stdout; c.expected == "" {
			assert.Empty(t, stdout, c.new)
		} else {
			assert.Contains(t, stdout, c.expected)
		}
	}
}
