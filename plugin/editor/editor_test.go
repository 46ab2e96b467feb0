package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

// The settings above the module extend a file in a module that it requires.
const repositoryFiles = `
-- .reslint.yaml --
extends: example.com/platform/shared.yaml
-- service/go.mod --
module example.com/service

go 1.27

require example.com/platform v0.0.0

replace example.com/platform => ../platform
-- service/service.go --
package service

import _ "example.com/platform"
-- platform/go.mod --
module example.com/platform
-- platform/platform.go --
package platform
-- platform/.reslint.yaml --
-- platform/shared.yaml --
baseline: accepted.json
-- accepted.json --
{"format": "reslint-baseline", "version": 2, "findings": []}
`

func TestSessionIsStaleOnlyAfterItsInputsChange(t *testing.T) {
	t.Setenv("RESLINT_CACHE", t.TempDir())
	t.Setenv(config.EnvVar, "")
	dir := drivertest.CreateTree(t, repositoryFiles)
	session := NewSession([]string{dir})
	require.True(t, session.AddModuleOf(t.Context(), dir+"/service/service.go"))
	_, err := session.Refresh(t.Context())
	require.NoError(t, err)

	for _, step := range []struct {
		files   string
		isInput bool
	}{
		{"-- service/other.go --\npackage service\n", false},
		{"-- platform/shared.yaml --\nbaseline: accepted.json\ndisable: [R-RES-GO-1]\n", true},
		{"-- platform/.reslint.yaml --\ndisable: [R-RES-GO-1]\n", true},
		{"-- accepted.json --\n" + `{"format":"reslint-baseline","version":2,"findings":[]}`, true},
		{"-- service/go.mod --\nmodule example.com/service\ngo 1.27\nrequire example.com/platform v0.1.0\nreplace example.com/platform => ../platform\n", true},
		{"-- service/.reslint.yaml --\n", true},
	} {
		require.False(t, session.IsStale(), step.files)
		drivertest.WriteFiles(t, dir, step.files)
		assert.Equal(t, step.isInput, session.IsStale(), step.files)
		changes, err := session.Refresh(t.Context())
		require.NoError(t, err)
		assert.Equal(t, step.isInput, len(changes.ModuleRoots) > 0, step.files)
	}
}
