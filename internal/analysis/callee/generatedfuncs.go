package callee

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// isBodyAnalyzed reports whether fn gets SSA. Code from a known generator, and a client from any other, does only if it may run a policy.
func (c *Classifier) isBodyAnalyzed(file *source.File, fn *ast.FuncDecl) bool {
	switch {
	case !file.IsGenerated:
		return true
	case file.Generator == nil:
		declared, ok := c.source.Pass.TypesInfo.Defs[fn.Name].(*types.Func)
		return !ok || !c.isInferredClientFunc(declared) || c.bodyMayRunPolicy(fn.Body)
	}
	return file.IsGeneratedClient() && c.bodyMayRunPolicy(fn.Body)
}

func (c *Classifier) bodyMayRunPolicy(body *ast.BlockStmt) bool {
	for node := range ast.Preorder(body) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		callee, ok := c.source.Pass.TypesInfo.Uses[name].(*types.Func)
		if ok && callee.Pkg() != c.source.Pass.Pkg && mayRunPolicy(c.GetSymbol(callee)) {
			return true
		}
	}
	return false
}

func mayRunPolicy(s *Symbol) bool {
	if s.Spec.Is(catalog.Executor) || s.Spec.Is(catalog.AcquiresPermit) || s.Spec.Is(catalog.Sleeps) || s.DeclaredPolicies != 0 {
		return true
	}
	isProtected := func(effect *summary.Effect) bool { return effect.Frames.HasPolicy(catalog.Protections) }
	return s.Body != nil && slices.ContainsFunc(s.Body.Summary.Effects, isProtected)
}

// classifyGeneratedFunc fills in s if it belongs to generated code, and reports whether it does.
func (c *Classifier) classifyGeneratedFunc(s *Symbol, receiver *types.TypeName) bool {
	if receiver == nil {
		return c.classifyGeneratedPackageFunc(s)
	}
	fact := c.GetTypeFact(receiver)
	if s.Operation = findOperation(fact, s.Func.Name()); s.Operation != nil {
		return true
	}
	results := s.Func.Signature().Results()
	switch {
	case fact.Role == OtherType, fact.Role == ServerType, c.source.FindDeclaredFunc(s.Func) != nil:
		return false
	case fact.Role == StorageType:
		s.Effects = catalog.DatabaseAccess
	case catalog.IsGeneratedStatusMethod(s.Func.Name(), fact.Role == DTOType):
		s.Effects, s.ReadsStatus = catalog.Pure|catalog.ReadsStatusCode, true
	case results.Len() > 0 && c.IsGeneratedClient(results.At(0).Type()):
		s.ResultFlags = term.GeneratedClient
	case strings.HasSuffix(receiver.Name(), catalog.GeneratedParamsSuffix) && catalog.RequestLimit.MatchString(s.Func.Name()):
		s.setGenericSpec(catalog.RequestSetter)
	case typesutil.ReturnsError(s.Func.Signature()):
		// A vendor may replace the generator's templates, so that its operations have another shape.
		c.classifyByInference(s)
	}
	return true
}

func (c *Classifier) classifyGeneratedPackageFunc(s *Symbol) bool {
	signature := s.Func.Signature()
	if signature.Results().Len() == 0 {
		return false
	}
	result := signature.Results().At(0).Type()
	declared := typesutil.FindTypeName(result)
	if declared == nil || declared.Pkg() != s.Func.Pkg() || c.source.FindDeclaredFunc(s.Func) != nil {
		return false
	}
	if c.IsGeneratedClient(result) {
		s.ResultFlags = term.GeneratedClient
		return true
	}
	// A generated parser only decodes, whatever the status.
	return c.GetRole(result) == DTOType && typesutil.HasParam(signature, typesutil.IsResponse)
}

func findOperation(client *TypeFact, name string) *Operation {
	if index := slices.IndexFunc(client.Operations, func(operation Operation) bool { return operation.Name == name }); index >= 0 {
		return &client.Operations[index]
	}
	return nil
}

// findMirroredOperation returns the generated operation whose name and signature method copies, or nil.
func (c *Classifier) findMirroredOperation(method *types.Func) *Operation {
	for _, client := range c.ListGeneratedTypes() {
		operation := findOperation(c.GetTypeFact(client), method.Name())
		if operation == nil {
			continue
		}
		original, _, _ := types.LookupFieldOrMethod(client.Type(), true, nil, method.Name())
		if original != nil && types.Identical(original.Type(), method.Type()) {
			return operation
		}
	}
	return nil
}

// generatedFunc is a generated function with the HTTP method that it uses and the names of its local callees.
type generatedFunc struct {
	qualifiedName, httpMethod string
	callees                   []string
}

// findHTTPMethods finds the HTTP method that each generated function uses, itself or through its callees.
// The keys are "Type.Name" and, where that is unambiguous, "Name".
func (c *Classifier) findHTTPMethods() map[string]string {
	functions, byName := c.listGeneratedFuncs()
	findCommonMethod := func(name string) string {
		common := ""
		for _, fn := range byName[name] {
			if fn.httpMethod != "" && common != "" && fn.httpMethod != common {
				return ""
			}
			common = cmp.Or(common, fn.httpMethod)
		}
		return common
	}
	for isChanged := true; isChanged; {
		isChanged = false
		for _, fn := range functions {
			for _, callee := range fn.callees {
				if fn.httpMethod == "" {
					fn.httpMethod = findCommonMethod(callee)
					isChanged = isChanged || fn.httpMethod != ""
				}
			}
		}
	}
	methods := map[string]string{}
	for name := range byName {
		methods[name] = findCommonMethod(name)
	}
	for _, fn := range functions {
		if strings.Contains(fn.qualifiedName, ".") {
			methods[fn.qualifiedName] = fn.httpMethod
		}
	}
	return methods
}

func (c *Classifier) listGeneratedFuncs() (functions []*generatedFunc, byName map[string][]*generatedFunc) {
	byName = map[string][]*generatedFunc{}
	for _, file := range c.source.Files {
		for _, decl := range file.Decls {
			syntax, ok := decl.(*ast.FuncDecl)
			if !ok || syntax.Body == nil || file.Generator == nil {
				continue
			}
			name := syntax.Name.Name
			declared, _ := c.source.Pass.TypesInfo.Defs[syntax.Name].(*types.Func)
			if declared == nil || !typesutil.ReturnsError(declared.Signature()) || catalog.IsGeneratedCodec(name) {
				continue
			}
			fn := &generatedFunc{qualifiedName: name}
			if receiver := typesutil.FindReceiver(declared.Signature()); receiver != nil {
				fn.qualifiedName = receiver.Name() + "." + name
			}
			fn.httpMethod, fn.callees = c.scanForHTTPMethod(syntax.Body)
			functions, byName[name] = append(functions, fn), append(byName[name], fn)
		}
	}
	return functions, byName
}

// scanForHTTPMethod returns the first HTTP method constant in body, or else the local functions that it calls.
func (c *Classifier) scanForHTTPMethod(body *ast.BlockStmt) (method string, callees []string) {
	info := c.source.Pass.TypesInfo
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if name, ok := source.FindCalleeName(node).(*ast.Ident); ok {
				if callee := info.Uses[name]; callee != nil && callee.Pkg() == c.source.Pass.Pkg {
					callees = append(callees, name.Name)
				}
			}
		case *ast.BasicLit, *ast.SelectorExpr:
			value := info.Types[node.(ast.Expr)].Value
			if value != nil && value.Kind() == constant.String && slices.Contains(catalog.HTTPMethods, constant.StringVal(value)) {
				return constant.StringVal(value), nil
			}
		}
	}
	return "", callees
}
