package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

const partlyCheckedModule = goMod + `-- .reslint.yaml --
exclude: [legacy]
-- app/app.go --
package app

import (
	"net/http"
	"net/smtp"

	"example.com/m/_hidden"
)

func ServeOrders(http.ResponseWriter, *http.Request) {
	hidden.Run()
	http.Get("https://stock.example/items")
	smtp.SendMail("mail:25", nil, "", nil, nil)
}
-- app/app_plan9.go --
package app
-- app/generate.go --
//go:build ignore

package main
-- prod/prod.go --
//go:build prod

package prod
-- legacy/legacy.go --
//go:build prod

package legacy
-- _hidden/hidden.go --
package hidden

func Run() {}
`

func getLastLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return lines[len(lines)-1]
}

func TestUncheckedCodeIsReported(t *testing.T) {
	dir := drivertest.CreateTree(t, partlyCheckedModule)
	run := func(args ...string) commandResult { return runWithRealRules(t, dir, args...) }

	const expected = `reslint: checked 1 outbound call; not checked: 1 call (smtp), 2 files (build constraints), ` +
		`1 package (imported, not matched by ...); "reslint map" lists them`
	for _, args := range [][]string{nil, nil, {"-format=json"}, {"-diff"}, {"-write-baseline=base.json"}, {"example.com/m/..."}} {
		assert.Equal(t, expected, getLastLine(run(args...).stderr), args)
	}
	assert.Contains(t, run("-tags=prod").stderr, "1 file (build constraints)")
	assert.Equal(t, "reslint: checked 0 outbound calls\n", run("./_hidden").stderr)

	var document struct{ Unchecked []callmap.Unchecked }
	require.NoError(t, json.Unmarshal([]byte(run("map", "-format=json").stdout), &document))
	assert.Equal(t, []callmap.Unchecked{
		{Kind: "call", Reason: "smtp", Callee: "smtp.SendMail", Package: "example.com/m/app", Function: "ServeOrders", File: "app/app.go", Line: 13, Column: 7},
		{Kind: "file", Reason: "build constraints", File: "app/app_plan9.go"},
		{Kind: "file", Reason: "build constraints", File: "prod/prod.go"},
		{Kind: "package", Reason: "imported, not matched by ...", Package: "example.com/m/_hidden"},
	}, document.Unchecked)
	assert.Regexp(t, `ServeOrders \(route\).*\n.*\n +stock\.example +1 +no +1 +unlimited +stalls\n`, run("map", "-by=entry").stdout)

	require.NoError(t, os.WriteFile(filepath.Join(dir, "broken.go"), []byte("package m\n\nvar _ = undefined\n"), 0o600))
	assert.Contains(t, getLastLine(run().stderr), "2 packages (1 failed to load, 1 imported")
}

func TestFunctionAtABoundIsNamed(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+`-- app/app.go --
package app

import "net/http"

func Send(client *http.Client, request *http.Request) {
`+strings.Repeat("request = request.Clone(request.Context())\n", 40)+"client.Do(request)\n}\n")
	for _, cacheState := range []string{"cold", "warm"} {
		assert.Contains(t, runWithRealRules(t, dir).stderr,
			"reslint: "+filepath.FromSlash("app/app.go")+":5: the analysis of Send is incomplete: the request, client or context", cacheState)
	}
}

func TestByFlagIsValidated(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod)
	runReslint(t, dir, "map", "-by=route").assertFindings(t, 2).assertStderr(t, "use system or entry")
	runReslint(t, dir, "-by=entry").assertFindings(t, 2).assertStderr(t, "only map takes -by")
}
