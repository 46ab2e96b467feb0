package hosts

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// The editor sends no notification for any of the files that these tests write.

const unprotectedMessage = `^outbound call .*\(R-RES-WHERE-1\)$`

func TestGoplsReloadsSettings(t *testing.T) {
	dir := newService(t)
	path, settingsPath := filepath.Join(dir, "stock/stock.go"), filepath.Join(dir, ".reslint.yaml")
	sharedPath := filepath.Join(filepath.Dir(dir), "shared.yaml")
	e := startEditor(t, dir)
	e.openFile(path)
	e.waitForMessages(path, unprotectedMessage)

	for _, step := range []struct{ path, text, expectedMessages string }{
		{settingsPath, "disable: [R-RES-WHERE-1]\n", `^$`},
		{settingsPath, "disabel: []\n", `could not check.*disabel`},
		{settingsPath, "extends: ../shared.yaml\n", `could not check.*shared\.yaml" does not exist`},
		{sharedPath, "gateway: perhaps\n", `could not check.*shared\.yaml:1`},
		{sharedPath, "disable: [R-RES-CB-X3]\n", unprotectedMessage},
		{sharedPath, declareGuard, `^$`},
	} {
		writeFile(t, step.path, step.text)
		e.waitForMessages(path, step.expectedMessages)
	}
	require.NoError(t, os.Remove(settingsPath))
	e.waitForMessages(path, unprotectedMessage)
}

func TestGoplsReloadsFactsForUnsavedEdits(t *testing.T) {
	dir := newService(t)
	path := filepath.Join(dir, "stock/stock.go")
	e := startEditor(t, dir)
	e.openFile(path)
	e.changeFile(path, readFile(t, path)+"\n// An edit.\n")
	e.waitForMessages(path, `in this package.*\(R-RES-WHERE-1\)$`)

	writeFile(t, filepath.Join(dir, ".reslint.yaml"), declareGuard)
	e.waitForMessages(path, `^$`)
	writeFile(t, filepath.Join(dir, ".reslint.yaml"), "")
	e.waitForMessages(path, `in this package.*\(R-RES-WHERE-1\)$`)
}

func TestGoplsReloadsBaseline(t *testing.T) {
	dir := newService(t)
	path, baselinePath := filepath.Join(dir, "stock/stock.go"), filepath.Join(dir, "accepted.json")
	writeFile(t, filepath.Join(dir, ".reslint.yaml"), "baseline: accepted.json\n")
	e := startEditor(t, dir)
	e.openFile(path)
	e.waitForMessages(path, `could not check.*no such baseline`)

	mustRunCommand(t, dir, buildReslint(t), "-write-baseline="+baselinePath)
	e.waitForMessages(path, `^$`)
	writeFile(t, baselinePath, `{"format": "reslint-baseline", "version": 2, "findings": []}`)
	e.waitForMessages(path, unprotectedMessage)
}
