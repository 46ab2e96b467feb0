// Package breakers checks that breakers count the right failures, and that their rejections are handled.
package breakers

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "breakers", Doc: "checks that breakers count the right failures, that their rejections are handled, and that permits are released"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
