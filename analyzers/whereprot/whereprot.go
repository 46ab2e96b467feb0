// Package whereprot checks that each outbound call has the required policies, in the right layer.
package whereprot

import "github.com/reslint/reslint/internal/rule"

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "whereprot", Doc: "checks that each outbound call has the required policies, in the right layer"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()
