package cli

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
	"github.com/reslint/reslint/internal/output"
)

// wiredAdapter has a call whose timeout only serverMain shows, and a second binary that does not import it.
const wiredAdapter = goMod + `-- .reslint.yaml --
{disable: [all], enable: [R-RES-TO-X1]}
-- cmd/version/main.go --
package main

func main() { println(1) }
-- bank/bank.go --
package bank

import "net/http"

type Adapter struct{ Client *http.Client }

func (a *Adapter) ServeHTTP(http.ResponseWriter, *http.Request) { a.Client.Get("https://bank.example") }
`

const serverMain = `-- cmd/server/main.go --
package main

import (
	"net/http"

	"example.com/m/bank"
)

func main() {
	http.ListenAndServe("", &bank.Adapter{Client: &http.Client{}})
}
`

var serverMainWithTimeout = strings.Replace(serverMain, "Client{}", "Client{Timeout: 1e9}", 1)

func TestRunOnOnePackageGivesTheFindingsOfTheWholeModule(t *testing.T) {
	dir := drivertest.CreateTree(t, wiredAdapter+serverMain)
	subset := runWithRealRules(t, dir, "./bank").assertFindings(t, 1, "bank/bank.go:7")
	assert.Contains(t, subset.stdout, "in the binary")
	assert.Equal(t, runWithRealRules(t, dir).stdout, subset.stdout)

	drivertest.WriteFiles(t, dir, serverMainWithTimeout)
	runWithRealRules(t, dir, "./bank").assertFindings(t, 0)
}

func TestMainInAnotherWorkspaceModuleIsLinked(t *testing.T) {
	dir := drivertest.CreateTree(t, wiredAdapter+serverMain+
		"-- cmd/server/go.mod --\nmodule example.com/server\n\ngo 1.27\n-- go.work --\ngo 1.27\n\nuse .\nuse ./cmd/server\n")
	runWithRealRules(t, dir, "./bank").assertFindings(t, 1, "bank/bank.go:7")
	runWithRealRules(t, dir).assertFindings(t, 1, "bank/bank.go:7")
}

func TestRelatedLocationsFollowAnEditThatOnlyMovesTheWiring(t *testing.T) {
	dir := drivertest.CreateTree(t, wiredAdapter)
	for addedLineCount := range 2 {
		drivertest.WriteFiles(t, dir, strings.Replace(serverMain, "func main", strings.Repeat("\n", addedLineCount)+"func main", 1))
		var findings []output.Finding
		require.NoError(t, json.Unmarshal([]byte(runWithRealRules(t, dir, "-format=json").stdout), &findings))
		require.Len(t, findings, 1)
		require.NotEmpty(t, findings[0].Related)
		assert.Equal(t, "cmd/server/main.go", findings[0].Related[0].File)
		assert.Equal(t, 10+addedLineCount, findings[0].Related[0].Line)
	}
	assert.Regexp(t, `(?s)"relatedLocations".*"uri": "cmd/server/main.go"`, runWithRealRules(t, dir, "-format=sarif").stdout)
}

func TestLinkingRecomputesEvictedEntries(t *testing.T) {
	cacheDir := t.TempDir()
	t.Setenv("RESLINT_CACHE", cacheDir)
	dir := drivertest.CreateTree(t, wiredAdapter)
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 8 {
		if step%2 == 0 {
			drivertest.WriteFiles(t, dir, serverMain)
			runWithRealRules(t, dir).assertFindings(t, 1, "bank/bank.go:7")
		} else {
			drivertest.WriteFiles(t, dir, serverMainWithTimeout)
			runWithRealRules(t, dir).assertFindings(t, 0)
		}
		entries, err := filepath.Glob(filepath.Join(cacheDir, "*", "*"))
		require.NoError(t, err)
		for _, path := range entries {
			// The large entries hold the standard library's types, which are slow to recompute.
			if info, err := os.Stat(path); err == nil && info.Size() < 20<<10 && random.IntN(2) == 0 {
				require.NoError(t, os.Remove(path))
			}
		}
	}
}
