package vettool

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/suite"
)

// unit is the package to analyze, as described by its vet.cfg.
type unit struct {
	unitchecker.Config
}

func readUnit(path string) (*unit, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return u, nil
}

// isInMainModule reports whether the package is in one of the user's modules.
func (u *unit) isInMainModule() bool {
	return u.Module != nil && u.Module.Path != "" && u.Module.Version == ""
}

// loadSettings reads only the files that computeBuildID covers, which excludes a dependency's own settings.
func (u *unit) loadSettings() (config.Settings, error) {
	if !u.isInMainModule() {
		// computeBuildID has validated the file. A module that it extends may not resolve in a dependency's directory.
		settings, _ := config.Load(os.Getenv(config.EnvVar), suite.Names())
		return settings, nil
	}
	return config.Resolve("", u.Dir, suite.Names())
}

// wrapWithExitOnFailure returns a version of run that exits on an error or a panic, before vet caches the
// unit.
func (u *unit) wrapWithExitOnFailure(name string, run func(*analysis.Pass) (any, error)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		defer func() {
			if value := recover(); value != nil {
				exitOnError(fmt.Errorf("internal error on %s: %v\n%s", u.ImportPath, value, debug.Stack()))
			}
		}()
		result, err := run(pass)
		if err != nil {
			exitOnError(fmt.Errorf("%s: %s: %w", u.ImportPath, name, err))
		}
		return result, nil
	}
}
