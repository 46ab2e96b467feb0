package callee

import (
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// IsComponent reports whether t is a component or a pointer to one: a hand-written first-party struct that can hold a
// client, a policy, a function or an interface. The linker gives each instance an identity.
func (c *Classifier) IsComponent(t types.Type) bool {
	declared := typesutil.FindTypeName(t)
	return declared != nil && c.GetTypeFact(declared).IsComponent
}

// markComponents iterates to a fixed point, since a struct that holds a component is one too.
func (c *Classifier) markComponents() {
	var candidates []*types.TypeName
	for _, declared := range c.source.ListTypes() {
		if typesutil.HasUnderlying[*types.Struct](declared.Type()) && c.GetTypeFact(declared).Generator == "" {
			candidates = append(candidates, declared)
		}
	}
	for count := -1; count != len(candidates); {
		count = len(candidates)
		candidates = slices.DeleteFunc(candidates, func(declared *types.TypeName) bool {
			fact := c.GetTypeFact(declared)
			fact.IsComponent = slices.ContainsFunc(typesutil.ListFields(declared.Type()), func(field *types.Var) bool { return c.IsWiringType(field.Type()) })
			return fact.IsComponent
		})
	}
}

// IsWiringType reports whether a value of type t can be, or can lead to, a call target, a client or a policy.
func (c *Classifier) IsWiringType(t types.Type) bool { return c.isWiringType(t, MaxFieldDepth) }

func (c *Classifier) isWiringType(t types.Type, depth int) bool {
	if typesutil.IsScalar(t) || depth < 0 {
		return false
	}
	if _, isTypeParam := types.Unalias(t).(*types.TypeParam); isTypeParam {
		return true
	}
	if declared := typesutil.FindTypeName(t); declared != nil {
		importPath, fact := declared.Pkg().Path(), c.GetTypeFact(declared)
		_, isInModule := c.source.FindRelativeDir(importPath)
		switch effects := catalog.LookupPackageEffects(importPath); {
		case fact.IsComponent, fact.IsBreaker, fact.Role == ClientType, fact.Role == OptionType, c.GetContainedPolicyKinds(t) != 0:
			return true
		case fact.Role == DTOType, effects == catalog.Telemetry, c.IsStandardPackage(importPath) && importPath != "net/http":
			return false
		case !isInModule && typesutil.HasUnderlying[*types.Struct](typesutil.Deref(t)):
			// The struct of a dependency may be the client of an SDK.
			return fact.Generator == "" && (effects != catalog.Pure || catalog.HasLibrary(importPath))
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return !t.Empty()
	case *types.Chan:
		// A buffered channel of tokens may be a semaphore.
		return true
	case interface{ Elem() types.Type }:
		return c.isWiringType(t.Elem(), depth-1)
	}
	return false
}
