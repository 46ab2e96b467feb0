// Package cfgliterals checks that policy parameters come from configuration.
package cfgliterals

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "cfgliterals", Doc: "checks that policy parameters come from configuration"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
