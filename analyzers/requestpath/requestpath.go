// Package requestpath checks what a request waits for and leaves running, and what a health check depends on.
package requestpath

import (
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// Rules holds the analyzer's rules. Each adds itself from its own file.
var Rules = &rule.Set{Name: "requestpath", Doc: "checks what a request waits for and leaves running, and what a health check depends on"}

// Analyzer runs the rules with the default settings. For others, use analyzers.New.
var Analyzer = Rules.Default()

// isUnaryRequest reports whether entry is a whole handler whose client waits for one response.
func isUnaryRequest(entry *callpath.EntryPoint) bool {
	isWholeHandler := entry.Kind != callpath.JobEntry && entry.Handler != nil && !entry.IsBranch && !entry.IsHelper
	return isWholeHandler && !entry.Handler.IsRPCStream && !entry.EffectSet.Has(catalog.StreamsResponse)
}
