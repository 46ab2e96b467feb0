package infer

import (
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// Lookup returns the Result for a function. It belongs to one package's analysis.
type Lookup func(*types.Func) Result

// ResultKey is the key of Pass.ResultOf under which reslint's driver provides a Lookup. It is never run, because
// other drivers give an analyzer no access to the source of dependencies.
var ResultKey = &analysis.Analyzer{Name: "reslintinfer"}

// GetLookup returns the Lookup that the driver provides to pass, or one that finds nothing.
func GetLookup(pass *analysis.Pass) Lookup {
	if lookup, ok := pass.ResultOf[ResultKey].(Lookup); ok {
		return lookup
	}
	return func(*types.Func) Result { return Result{} }
}
