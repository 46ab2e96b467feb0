package dtoleak

import (
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
)

// dtoFinder searches the exported structure of types, depth first, for a provider's generated DTO.
type dtoFinder struct {
	pkg  *model.Package
	code *model.Code
	// visited holds the types of the current search, and those of earlier searches that found nothing.
	visited map[types.Type]bool
}

// findPath describes how t leads to a DTO, such as "Page.Items -> api.Invoice". It returns "" if it does not.
func (f *dtoFinder) findPath(t types.Type) string {
	found := f.searchType(t)
	if found != "" {
		clear(f.visited)
	}
	return found
}

func (f *dtoFinder) searchType(t types.Type) string {
	t = types.Unalias(t)
	if f.visited[t] {
		return ""
	}
	f.visited[t] = true
	switch t := t.(type) {
	case *types.Named:
		return f.searchNamed(t)
	case *types.Struct:
		for field := range t.Fields() {
			if !field.Exported() && !field.Embedded() {
				continue
			}
			if rest := f.searchType(field.Type()); rest != "" {
				return joinPath("."+field.Name(), rest)
			}
		}
	case *types.Map:
		return f.searchTypes(t.Key(), t.Elem())
	case *types.Signature:
		return f.searchTypes(t.Params(), t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			if found := f.searchType(variable.Type()); found != "" {
				return found
			}
		}
	case interface{ Elem() types.Type }:
		return f.searchType(t.Elem())
	}
	return ""
}

func (f *dtoFinder) searchTypes(candidates ...types.Type) string {
	for _, candidate := range candidates {
		if found := f.searchType(candidate); found != "" {
			return found
		}
	}
	return ""
}

func (f *dtoFinder) searchNamed(named *types.Named) string {
	declared := named.Origin().Obj()
	if declared.Pkg() == nil {
		return ""
	}
	if f.isProviderDTO(declared) {
		return declared.Pkg().Name() + "." + declared.Name()
	}
	if found := f.searchTypes(slices.Collect(named.TypeArgs().Types())...); found != "" {
		return found
	}
	isGenerated := f.code.Callees.GetTypeFact(declared).Generator != ""
	isLibraryType := catalog.LookupPackageEffects(declared.Pkg().Path()) != 0
	if isGenerated || isLibraryType || types.IsInterface(named) {
		return ""
	}
	if rest := f.searchType(named.Underlying()); rest != "" {
		return joinPath(declared.Name(), rest)
	}
	return ""
}

// isProviderDTO reports whether declared is a generated DTO, other than one of the service's own API outside the core.
func (f *dtoFinder) isProviderDTO(declared *types.TypeName) bool {
	fact := f.code.Callees.GetTypeFact(declared)
	if fact.Role != callee.DTOType {
		return false
	}
	if !fact.IsServerDTO || f.pkg.IsCore {
		return true
	}
	if fact.IsModelOnly && !f.pkg.HasHandlers && !f.hasServerBeside(declared) {
		return true
	}
	// Types that are generated apart from their client, or with a server too, belong to a client where that client is called.
	importPath := declared.Pkg().Path()
	isOwnOrSiblingClient := func(client string) bool {
		return client == importPath || strings.HasPrefix(client, path.Dir(importPath)+"/")
	}
	return !f.pkg.HasHandlers && slices.ContainsFunc(f.code.ListCalledClients(), isOwnOrSiblingClient)
}

// hasServerBeside reports whether a generated server that the package can see imports the package of dto.
func (f *dtoFinder) hasServerBeside(dto *types.TypeName) bool {
	return slices.ContainsFunc(f.code.Callees.ListGeneratedTypes(), func(declared *types.TypeName) bool {
		return f.code.Callees.GetTypeFact(declared).Role == callee.ServerType && slices.Contains(declared.Pkg().Imports(), dto.Pkg())
	})
}

func joinPath(start, rest string) string {
	if isFieldSelection := strings.HasPrefix(rest, "."); isFieldSelection {
		return start + rest
	}
	return start + " -> " + rest
}
