// Package stagetest type-checks and analyzes in-memory packages, for the unit tests of the stages.
package stagetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/config"
)

// PackagePath is the import path of the package that Analyze analyzes.
const PackagePath = ModulePath + "/p"

// Analyze runs the model on one Go file, which may import only the standard library.
func Analyze(t testing.TB, text string) *model.Result {
	t.Helper()
	return NewModule().Analyze(t, "p", text)
}

// Analyze adds the package in the directory dir, with text as its one file, and runs the model on it.
func (m *Module) Analyze(t testing.TB, dir, text string) *model.Result {
	t.Helper()
	result, err := model.New(&config.Settings{}).Run(m.AddPackage(t, dir, map[string]string{"p.go": text}))
	require.NoError(t, err)
	return result.(*model.Result)
}

// FindFunc returns the declared function with the given name, such as "Fetch" or "Client.Fetch".
func FindFunc(t testing.TB, result *model.Result, name string) *source.FuncInfo {
	t.Helper()
	for _, fn := range result.Code.Source.Functions {
		if fn.Ref.Parent == nil && fn.Ref.String() == name {
			return fn
		}
	}
	require.FailNow(t, "function not found", "name %q", name)
	return nil
}
