// Package analyzers builds reslint's suite for any go/analysis driver.
//
// Each package below this one also has an Analyzer variable with the default settings.
// Those share one model, and cannot run together with the result of New.
package analyzers

import (
	"encoding/json"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/suite"
)

// The settings have the schema of .reslint.yaml. The zero value is the default.
type (
	Settings = config.Settings
	Severity = config.Severity
	Layers   = config.Layers
	System   = config.System
	Policy   = config.Policy
	DTO      = config.DTO
)

// New returns all the analyzers, on one model. It fails on settings that are not valid.
func New(settings Settings) ([]*analysis.Analyzer, error) {
	// JSON leaves out what is unset, and is YAML.
	text, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	checked, err := config.Parse("reslint settings", text, suite.Names())
	if err != nil {
		return nil, err
	}
	built, err := suite.New(checked, suite.Options{})
	if err != nil {
		return nil, err
	}
	return built.Analyzers, nil
}
