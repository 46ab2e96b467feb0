// Package singleton checks that each system has one long-lived policy and connection pool.
package singleton

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "singleton", Doc: "checks that each system has one long-lived policy and connection pool"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
