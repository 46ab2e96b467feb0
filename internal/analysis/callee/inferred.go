package callee

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// classifyByInference fills in s if the source of a dependency or of generated code shows that it sends, and
// reports whether it does.
func (c *Classifier) classifyByInference(s *Symbol) bool {
	// A first-party interface has its operations in its TypeFact, and is otherwise resolved by its implementations.
	if s.IsMethod() && c.isFirstParty(s.Func.Pkg()) {
		return false
	}
	result := c.lookup(s.Func)
	if isJudged(result) {
		s.Operation = new(newInferredOperation(s.Func, result))
	}
	return isJudged(result)
}

// isJudged reports whether the rules can judge a call. One through a library's own breaker needs a catalog entry.
func isJudged(result infer.Result) bool { return result.IsOutbound() && !result.MayHaveBreaker }

func (c *Classifier) isFirstParty(pkg *types.Package) bool {
	_, isInModule := c.source.FindRelativeDir(pkg.Path())
	return isInModule || c.source.Settings.FirstParty.Match(pkg.Path())
}

func newInferredOperation(fn *types.Func, result infer.Result) Operation {
	operation := Operation{Name: fn.Name(), Method: result.Method, Traits: term.SDKOperation, Retry: result.Retry}
	if result.Protocol == infer.GRPC {
		operation.Traits |= term.RPCOperation
	}
	// Many APIs send a query as a POST, which is then safe to repeat.
	isSafeToRepeat := catalog.QueryMethod.MatchString(fn.Name()) || catalog.ObjectStore.MatchString(fn.Pkg().Path())
	if operation.Method == "POST" && isSafeToRepeat {
		operation.Method = ""
	}
	return operation
}

// FindClientParam returns the index in ListParamTypes of the client through which the operation s sends, or -1.
func (s *Symbol) FindClientParam() int {
	if s.IsMethod() {
		return 0
	}
	return slices.IndexFunc(s.ListParamTypes(), func(param types.Type) bool {
		declared := typesutil.FindTypeName(param)
		return declared != nil && catalog.SDKHandle.MatchString(declared.Name())
	})
}

// markGeneratedOperations records the operations of the types that an unknown generator wrote.
func (c *Classifier) markGeneratedOperations() {
	for _, file := range c.source.Files {
		if !file.IsGenerated || file.Generator != nil {
			continue
		}
		for _, decl := range file.Decls {
			syntax, ok := decl.(*ast.FuncDecl)
			if !ok || syntax.Recv == nil || syntax.Body == nil {
				continue
			}
			// Only the body of a generated decorator shows the policy that it runs.
			if method, ok := c.source.Pass.TypesInfo.Defs[syntax.Name].(*types.Func); ok && isJudged(c.lookup(method)) && !c.bodyMayRunPolicy(syntax.Body) {
				c.addGeneratedOperation(typesutil.FindReceiver(method.Signature()), method)
			}
		}
		for _, declared := range c.source.ListTypesIn(file) {
			if abstract, ok := declared.Type().Underlying().(*types.Interface); ok {
				for method := range abstract.ExplicitMethods() {
					c.addGeneratedOperation(declared, method)
				}
			}
		}
	}
}

func (c *Classifier) addGeneratedOperation(owner *types.TypeName, method *types.Func) {
	if result := c.lookup(method); isJudged(result) {
		fact, operation := c.GetTypeFact(owner), newInferredOperation(method, result)
		operation.System = c.nameOperationSystem(method)
		fact.Operations = append(fact.Operations, operation)
	}
}

// markMirroredOperations records the operations of the hand-written interfaces that mirror an SDK's client.
func (c *Classifier) markMirroredOperations() {
	for _, file := range c.source.Files {
		if file.IsGenerated {
			continue
		}
		for _, declared := range c.source.ListTypesIn(file) {
			if operations := c.listMirroredOperations(declared); len(operations) > 0 {
				c.GetTypeFact(declared).Operations = operations
			}
		}
	}
}

// isInferredClientFunc reports whether fn, from an unknown generator, is an operation or a client's constructor.
// Its callers then see a call into an SDK, which is reported there and not in the generated file.
func (c *Classifier) isInferredClientFunc(fn *types.Func) bool {
	signature := fn.Signature()
	if receiver := typesutil.FindReceiver(signature); receiver != nil {
		return findOperation(c.GetTypeFact(receiver), fn.Name()) != nil
	}
	if signature.Results().Len() > 0 {
		result := typesutil.FindTypeName(signature.Results().At(0).Type())
		if result != nil && result.Pkg() == fn.Pkg() && len(c.GetTypeFact(result).Operations) > 0 {
			return true
		}
	}
	return isJudged(c.lookup(fn))
}

// listMirroredOperations returns the operations of a type in an imported dependency that implements the interface
// declared. It returns nil if first-party code implements it too, because only the wiring tells which is called.
func (c *Classifier) listMirroredOperations(declared *types.TypeName) (operations []Operation) {
	abstract, ok := declared.Type().Underlying().(*types.Interface)
	if !ok || abstract.NumExplicitMethods() == 0 || isGeneric(declared) {
		return nil
	}
	for _, candidate := range c.listDependencyTypes(abstract.ExplicitMethod(0).Name()) {
		client := getMethodSetType(candidate)
		// One method over basic types can match by coincidence.
		isSpecific := abstract.NumMethods() > 1 || mentionsSDKType(abstract.Method(0).Signature(), candidate.Pkg())
		if len(operations) > 0 || !isSpecific || !types.Implements(client, abstract) {
			continue
		}
		for method := range abstract.ExplicitMethods() {
			found, _, _ := types.LookupFieldOrMethod(client, false, method.Pkg(), method.Name())
			if symbol := c.GetSymbol(found.(*types.Func)); symbol.Operation != nil {
				operations = append(operations, *symbol.Operation)
			}
		}
	}
	if len(operations) > 0 && c.hasFirstPartyImplementation(abstract) {
		return nil
	}
	return operations
}

// listDependencyTypes returns the exported types of the directly imported dependencies that declare methodName.
func (c *Classifier) listDependencyTypes(methodName string) []*types.TypeName {
	if c.dependencyTypes != nil {
		return c.dependencyTypes[methodName]
	}
	c.dependencyTypes = map[string][]*types.TypeName{}
	for _, pkg := range c.source.Imports {
		if c.IsStandardPackage(pkg.Path()) || c.isFirstParty(pkg) || catalog.LookupPackageEffects(pkg.Path()) != 0 {
			continue
		}
		for _, declared := range typesutil.ListTypes(pkg) {
			if !declared.Exported() || isGeneric(declared) {
				continue
			}
			for _, method := range typesutil.ListMethods(declared.Type()) {
				c.dependencyTypes[method.Name()] = append(c.dependencyTypes[method.Name()], declared)
			}
		}
	}
	return c.dependencyTypes[methodName]
}

func (c *Classifier) hasFirstPartyImplementation(abstract *types.Interface) bool {
	return slices.ContainsFunc(c.listVisibleTypes(), func(candidate *types.TypeName) bool {
		file := c.source.FindFile(candidate.Pos())
		isMock := candidate.Pkg() == c.source.Pass.Pkg && file != nil && file.Generator != nil && file.Generator.Output == catalog.Mock
		return !isMock && types.Implements(getMethodSetType(candidate), abstract)
	})
}

// getMethodSetType returns the type that has all the methods of declared: a pointer to it, unless it is an interface.
func getMethodSetType(declared *types.TypeName) types.Type {
	if types.IsInterface(declared.Type()) {
		return declared.Type()
	}
	return types.NewPointer(declared.Type())
}

func isGeneric(declared *types.TypeName) bool {
	named, ok := declared.Type().(*types.Named)
	return ok && named.TypeParams() != nil
}

// mentionsSDKType reports whether a parameter or result of signature has a type from the publisher of sdk.
func mentionsSDKType(signature *types.Signature, sdk *types.Package) bool {
	variables := slices.Concat(slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables()))
	return slices.ContainsFunc(variables, func(variable *types.Var) bool {
		declared := typesutil.FindTypeName(typesutil.StripSlice(variable.Type()))
		return declared != nil && infer.GetPublisher(typesutil.GetPackagePath(declared)) == infer.GetPublisher(sdk.Path())
	})
}
