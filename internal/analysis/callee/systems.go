package callee

import (
	"cmp"
	"go/types"
	"strings"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// nameGeneratedClient returns the system that the generated type client calls: its RPC service, or else its package.
func (c *Classifier) nameGeneratedClient(client *types.TypeName, generator *catalog.Generator) string {
	service := ""
	if generator.Output != catalog.OpenAPI {
		service = catalog.NameRPCService(strings.TrimSuffix(client.Name(), catalog.GeneratedRPCClientSuffix))
	}
	path := c.source.Dir
	if module := c.source.Pass.Module; module != nil && module.Version != "" {
		// The path of a dependency's module names the system. That of the user's module names the caller.
		path = client.Pkg().Path()
	}
	return cmp.Or(service, catalog.NameClientPackage(path))
}

// nameOperationSystem returns the system that fn calls, if no known generator wrote it.
func (c *Classifier) nameOperationSystem(fn *types.Func) string {
	importPath, inferred := fn.Pkg().Path(), c.lookup(fn)
	if dir, isInModule := c.source.FindRelativeDir(importPath); isInModule {
		return cmp.Or(catalog.NameRPCService(inferred.Service), catalog.NameClientPackage(dir))
	}
	return catalog.NameSDK(importPath, inferred.Module)
}

// FindUncheckedClient returns the name of the network client that s belongs to, such as "redis" or "smtp", if
// calling s uses the network and no rule judges that. Otherwise it returns "".
func (c *Classifier) FindUncheckedClient(s *Symbol) string {
	importPath := typesutil.GetPackagePath(s.Func)
	if protocol := catalog.LookupUncheckedProtocol(s.Func.FullName()); protocol != "" || c.IsStandardPackage(importPath) {
		return protocol
	}
	if isClassified := s.Body != nil || s.Spec != nil || s.Operation != nil || !s.Effects.Has(catalog.Unknown); isClassified {
		return ""
	}
	if inferred := c.lookup(s.Func); inferred.Protocol != infer.None && !isJudged(inferred) {
		return cmp.Or(catalog.NameSDK(importPath, inferred.Module), inferred.Module)
	}
	return ""
}
