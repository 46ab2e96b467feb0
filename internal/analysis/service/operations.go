package service

import (
	"path"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/model"
)

// MergeOperations adds to each outbound call in an exported helper the operations of other packages that call the helper.
func MergeOperations(packages []*model.Package) {
	callersByID := map[string][]callpath.Operation{}
	for _, pkg := range packages {
		for _, imported := range pkg.ImportedCalls {
			imported.Operation.Name = path.Base(pkg.Path) + "." + imported.Operation.Name
			callersByID[imported.CalleeID] = append(callersByID[imported.CalleeID], imported.Operation)
		}
	}
	for _, pkg := range packages {
		for _, call := range pkg.Calls {
			// A caller may be a helper too, so the list grows during the loop.
			for i := 0; i < len(call.Operations); i++ {
				for _, caller := range callersByID[call.Operations[i].HelperID] {
					call.AddOperation(caller)
				}
			}
		}
	}
}
