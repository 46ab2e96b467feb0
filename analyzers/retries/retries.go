// Package retries checks that retries are safe, bounded and correctly nested.
package retries

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "retries", Doc: "checks that retries are safe, bounded and correctly nested"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
