// Package timeouts checks that outbound calls have effective deadlines.
package timeouts

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "timeouts", Doc: "checks that outbound calls have effective deadlines"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
