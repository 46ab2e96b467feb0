// This file overlays plugin/internal/bundle/bundle.go, to build golangci-lint and
// gopls with the idle analyzer in place of the suite.
package bundle

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
	"github.com/reslint/reslint/plugin/internal/idle" // an overlay of benchmarks/idle
)

type Recording struct {
	*replay.Record
	Digest cache.Key
}

func New(string, func(*analysis.Pass) (*suite.Suite, error), Recording) ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{idle.Analyzer}, nil
}
