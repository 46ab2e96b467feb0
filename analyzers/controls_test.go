package analyzers_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// control is a case's control.yaml: one replacement that turns the negative case into a positive one.
// It proves that the rule sees the subject of a case which has no outbound call.
type control struct {
	// File is relative to the case's directory.
	File, Old, New string
}

// TestNoCasePassesVacuously fails for a case that would also pass if the analysis saw nothing in it.
func TestNoCasePassesVacuously(t *testing.T) {
	for _, module := range listFixtureModules(t) {
		recordsByCase := module.getRecords(t)
		controlled := fixtureModule{root: module.root}
		overlay := map[string][]byte{}
		for _, name := range module.cases {
			if applyControl(t, filepath.Join(module.root, name), overlay) {
				controlled.cases = append(controlled.cases, name)
				assert.False(t, hasOwnFinding(name, recordsByCase[name]), "%s has a finding of its rule, so it needs no control.yaml", name)
				continue
			}
			hasCall := slices.ContainsFunc(recordsByCase[name], func(r record) bool { return r.category == callCategory })
			assert.True(t, hasCall || hasOwnFinding(name, recordsByCase[name]),
				"%s has neither a finding of its rule nor a call in the map; add a control.yaml", name)
		}
		recordsByCase = controlled.analyzeCases(t, overlay)
		for _, name := range controlled.cases {
			assert.True(t, hasOwnFinding(name, recordsByCase[name]), "%s has no finding of its rule after its control.yaml is applied", name)
		}
	}
}

func hasOwnFinding(caseName string, records []record) bool {
	return slices.ContainsFunc(records, func(r record) bool { return getRuleDirectory(r.category) == path.Dir(caseName) })
}

// applyControl adds the replacement to overlay, and reports whether caseDirectory has one.
func applyControl(t *testing.T, caseDirectory string, overlay map[string][]byte) bool {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(caseDirectory, "control.yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	require.NoError(t, err)
	var c control
	require.NoError(t, yaml.Unmarshal(content, &c), caseDirectory)
	file := filepath.Join(caseDirectory, c.File)
	source, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Contains(t, string(source), c.Old, file)
	overlay[file] = bytes.Replace(source, []byte(c.Old), []byte(c.New), 1)
	return true
}
