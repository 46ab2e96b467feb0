// Package idle holds the yardstick for the suite's overhead in a host.
package idle

import "golang.org/x/tools/go/analysis"

// Analyzer does nothing, but declares a fact, so a host must load every dependency for it.
var Analyzer = &analysis.Analyzer{
	Name:      "idle",
	Doc:       "declares a fact and does nothing",
	FactTypes: []analysis.Fact{new(fact)},
	Run:       func(*analysis.Pass) (any, error) { return nil, nil },
}

type fact struct{}

func (*fact) AFact() {}
