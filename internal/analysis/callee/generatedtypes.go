package callee

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// markGeneratedTypes gives each type from a known generator its role.
func (c *Classifier) markGeneratedTypes(isFirstParty bool) {
	var httpMethods map[string]string
	var dtos []*TypeFact
	hasClient, hasServer := false, false
	for _, file := range c.source.Files {
		if file.Generator == nil {
			continue
		}
		isOpenAPI := file.Generator.Output == catalog.OpenAPI
		if httpMethods == nil && isFirstParty && isOpenAPI {
			httpMethods = c.findHTTPMethods()
		}
		for _, declared := range c.source.ListTypesIn(file) {
			fact := c.GetTypeFact(declared)
			fact.Generator = file.Generator.Name
			fact.Role, fact.Operations = c.classifyGeneratedType(declared, file.Generator, httpMethods)
			hasClient, hasServer = hasClient || fact.Role == ClientType, hasServer || fact.Role == ServerType
			if fact.Role == DTOType && isOpenAPI {
				dtos = append(dtos, fact)
			}
		}
	}
	for _, fact := range dtos {
		fact.IsServerDTO = isFirstParty && (hasServer || !hasClient)
		fact.IsModelOnly = fact.IsServerDTO && !hasServer
	}
	if len(dtos) > 0 || c.source.Settings.DTO.Protobuf {
		c.markEnums()
	}
}

func (c *Classifier) classifyGeneratedType(declared *types.TypeName, generator *catalog.Generator, httpMethods map[string]string) (TypeRole, []Operation) {
	name, t := declared.Name(), declared.Type()
	isInterface := types.IsInterface(t)
	switch {
	case generator.Output == catalog.Storage:
		return StorageType, nil
	case generator.Output == catalog.Mock, generator.Output == catalog.Other:
		return OtherType, nil
	case isInterface && catalog.GeneratedServer.MatchString(name) && !catalog.IsGeneratedStream(name):
		return ServerType, nil
	}
	if operations := c.listOperations(declared, generator, httpMethods); len(operations) > 0 {
		return ClientType, operations
	}
	isStub := strings.HasPrefix(name, catalog.GeneratedStubPrefix)
	isDTO := false
	switch {
	case generator.Output == catalog.GRPC, !declared.Exported():
	case generator.Output == catalog.Protobuf:
		isWellKnown := catalog.WellKnownProtobuf.MatchString(declared.Pkg().Path())
		isDTO = c.source.Settings.DTO.Protobuf && !isInterface && !isWellKnown && !isStub
	case catalog.GeneratedOption.MatchString(name) && !isEncodedStruct(t), c.isClientFacade(t):
		return OptionType, nil
	case typesutil.IsFunc(t), isStub:
	case isInterface:
		isDTO = strings.HasSuffix(name, catalog.GeneratedResultSuffix)
	default:
		isDTO = strings.HasSuffix(name, catalog.GeneratedParamsSuffix) || !slices.ContainsFunc(typesutil.ListFields(t), isInfrastructureField)
	}
	if isDTO {
		return DTOType, nil
	}
	return OtherType, nil
}

// isClientFacade reports whether the struct t groups the generated clients of other packages.
func (c *Classifier) isClientFacade(t types.Type) bool {
	return slices.ContainsFunc(typesutil.ListFields(t), func(field *types.Var) bool {
		declared := typesutil.FindTypeName(field.Type())
		return declared != nil && declared.Pkg() != c.source.Pass.Pkg && c.GetRole(field.Type()) == ClientType
	})
}

func isInfrastructureField(field *types.Var) bool {
	return typesutil.IsFunc(field.Type()) || typesutil.IsContext(field.Type()) || catalog.GeneratedPlumbing.MatchString(field.Name())
}

// isEncodedStruct reports whether t is a struct with field tags and no HTTP client.
func isEncodedStruct(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || fields.NumFields() == 0 || fields.Tag(0) == "" {
		return false
	}
	return !slices.ContainsFunc(typesutil.ListFields(t), func(field *types.Var) bool { return typesutil.IsHTTPClient(field.Type()) })
}

func (c *Classifier) listOperations(declared *types.TypeName, generator *catalog.Generator, httpMethods map[string]string) []Operation {
	var traits term.OperationTraits
	if generator.Output != catalog.OpenAPI {
		traits |= term.RPCOperation
	}
	if generator.PassesStatus {
		traits |= term.StatusIgnoringOperation
	}
	if generator.OwnTimeout {
		traits |= term.TimedOperation
	}
	var operations []Operation
	for _, method := range typesutil.ListMethods(declared.Type()) {
		if isOperation(declared.Name(), method, generator) {
			httpMethod := cmp.Or(httpMethods[declared.Name()+"."+method.Name()], httpMethods[method.Name()])
			operations = append(operations, Operation{
				Name: method.Name(), Method: httpMethod, Traits: traits,
				System: c.nameGeneratedClient(declared, generator), StatusIsError: generator.StatusIsError,
			})
		}
	}
	return operations
}

func isOperation(owner string, method *types.Func, generator *catalog.Generator) bool {
	signature := method.Signature()
	params := signature.Params()
	switch {
	case !method.Exported() || !typesutil.ReturnsError(signature):
		return false
	case generator.UsesRequestBuilder && strings.HasSuffix(method.Name(), catalog.RequestBuilderMethod):
		return true
	case params.Len() == 0:
		return false
	}
	takesContext := typesutil.IsContext(params.At(0).Type())
	if generator.Output != catalog.OpenAPI {
		return takesContext && strings.HasSuffix(owner, catalog.GeneratedRPCClientSuffix) && !catalog.IsGeneratedStream(owner)
	}
	last := typesutil.FindTypeName(typesutil.StripSlice(params.At(params.Len() - 1).Type()))
	if takesEditors := signature.Variadic() && last != nil && last.Name() == catalog.GeneratedRequestEditor; takesEditors {
		return true
	}
	first := typesutil.FindTypeName(params.At(0).Type())
	takesParams := first != nil && strings.HasSuffix(first.Name(), catalog.GeneratedParamsSuffix)
	return catalog.GeneratedClient.MatchString(owner) && (takesContext || takesParams) && method.Name() != catalog.GeneratedValidator
}

func (c *Classifier) markEnums() {
	pkg := c.source.Pass.Pkg
	for _, name := range pkg.Scope().Names() {
		value, ok := pkg.Scope().Lookup(name).(*types.Const)
		if !ok || !value.Exported() {
			continue
		}
		declared := typesutil.FindTypeName(value.Type())
		if declared == nil || declared.Pkg() != pkg {
			continue
		}
		if fact := c.GetTypeFact(declared); fact.Role == DTOType {
			fact.EnumValues, fact.EnumNames = append(fact.EnumValues, value.Val().ExactString()), append(fact.EnumNames, name)
		}
	}
}

// ListGeneratedTypes lists the generated clients and servers of this package and of its imports.
func (c *Classifier) ListGeneratedTypes() []*types.TypeName {
	if c.generatedTypes != nil {
		return c.generatedTypes
	}
	c.generatedTypes = []*types.TypeName{}
	for _, pkg := range append([]*types.Package{c.source.Pass.Pkg}, c.source.Imports...) {
		if catalog.LookupPackageEffects(pkg.Path()) != 0 {
			continue
		}
		for _, declared := range typesutil.ListTypes(pkg) {
			if role := c.GetTypeFact(declared).Role; declared.Exported() && (role == ClientType || role == ServerType) {
				c.generatedTypes = append(c.generatedTypes, declared)
			}
		}
	}
	return c.generatedTypes
}

// GetFieldStatus returns the status code for which a generated response sets the field name, such as JSON200, or zero.
func (c *Classifier) GetFieldStatus(name string, owner types.Type) int64 {
	status := catalog.ParseGeneratedStatusField(name)
	if status == 0 || c.GetRole(owner) != DTOType {
		return 0
	}
	return status
}
