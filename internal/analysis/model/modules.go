package model

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/config"
)

// IsLocalModule reports whether module is first-party without any setting: a main module, or one that is
// replaced by a directory. A local copy of a library in the catalog stays a dependency. module may be nil.
func IsLocalModule(module *analysis.Module) bool {
	if module == nil || module.Path == "" {
		return false
	}
	isReplacedLocally := module.Replace != nil && module.Replace.Version == ""
	return module.Version == "" || isReplacedLocally && !slices.ContainsFunc(listCatalogPaths(), config.Prefixes{module.Path}.Match)
}

var listCatalogPaths = sync.OnceValue(func() (paths []string) {
	for _, library := range catalog.Libraries() {
		paths = append(paths, library.Paths...)
	}
	return paths
})
