// Package stringregistry checks that policies are fields, and not looked up by a string.
package stringregistry

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "stringregistry", Doc: "checks that policies are fields, and not looked up by a string"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
