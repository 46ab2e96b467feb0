// Package dtoleak checks that generated types stay in their adapter.
package dtoleak

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "dtoleak", Doc: "checks that generated types stay in their adapter"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
