// Package callee classifies the functions and types that a package refers to.
//
// Each named function becomes a Symbol, from the first of these that knows it: the catalog, the markers of
// generated code, its body or summary, the settings, inference from a dependency's source, and last the naming
// conventions in the catalog. Classification looks at one declaration at a time. It does not follow calls or values.
package callee

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Classifier classifies the callees and types of one package.
type Classifier struct {
	source *source.Package
	lookup infer.Lookup

	symbols       map[*types.Func]*Symbol
	symbolsByName map[string]*Symbol
	typeFacts     map[*types.TypeName]*TypeFact
	policyKinds   map[types.Type]catalog.PolicyKind
	typeRefs      map[types.Type]*ref.Type
	types         []types.Type
	// generatedTypes and visibleTypes are nil until their first use.
	generatedTypes, visibleTypes []*types.TypeName
	// dependencyTypes is nil until its first use, and keyed by method name.
	dependencyTypes map[string][]*types.TypeName
}

// NewClassifier classifies the generated types of pkg. It reads function bodies only if isFirstParty.
func NewClassifier(pkg *source.Package, isFirstParty bool) *Classifier {
	c := &Classifier{
		source:        pkg,
		lookup:        infer.GetLookup(pkg.Pass),
		symbols:       map[*types.Func]*Symbol{},
		symbolsByName: map[string]*Symbol{},
		typeFacts:     map[*types.TypeName]*TypeFact{},
		policyKinds:   map[types.Type]catalog.PolicyKind{},
		typeRefs:      map[types.Type]*ref.Type{},
	}
	c.markGeneratedTypes(isFirstParty)
	return c
}

// BuildFunctions builds the SSA of a first-party package, and marks its low-level clients, handlers and transports.
func (c *Classifier) BuildFunctions() {
	c.source.ReadDirectives()
	c.markLowLevelClientTypes()
	c.markGeneratedOperations()
	c.markComponents()
	c.source.Build(c.isBodyAnalyzed)
	c.markMirroredOperations()
	for _, fn := range c.source.Functions {
		c.markFunction(fn)
	}
	c.markHelpers()
}

// CallSite is a call instruction with its effects.
type CallSite struct {
	Instr ssa.CallInstruction
	summary.CallEffects
}

// FormatCallee returns the name of what instr calls, as the source has it.
func (c *Classifier) FormatCallee(instr ssa.Instruction) string {
	call, ok := instr.(ssa.CallInstruction)
	if !ok {
		return "call"
	}
	if symbol := c.FindCallee(call.Common()); symbol != nil {
		// An operation's own name is specific enough, except for the Execute of a request builder.
		if symbol.Operation != nil && symbol.IsMethod() && symbol.Func.Name() != catalog.RequestBuilderMethod {
			return symbol.Func.Name()
		}
		return symbol.String()
	}
	if expr := c.source.FindCallExpr(instr); expr != nil {
		return formatShortExpr(source.FindCalleeName(expr))
	}
	return "call"
}

func formatShortExpr(expr ast.Expr) string {
	const maxLength = 40
	text := []rune(types.ExprString(expr))
	if len(text) > maxLength {
		return string(text[:maxLength]) + "…"
	}
	return string(text)
}

// IsLibraryCall reports whether site is a call of a function in the catalog. It accepts nil.
func (c *Classifier) IsLibraryCall(site *ref.Site) bool {
	call, ok := c.source.GetInstruction(site).(ssa.CallInstruction)
	if !ok {
		return false
	}
	symbol := c.FindCallee(call.Common())
	return symbol != nil && symbol.Spec != nil
}

// FindMethodBody returns the body of the method name that t itself declares, or nil.
func (c *Classifier) FindMethodBody(t types.Type, name string) *source.FuncInfo {
	if method := findOwnMethod(t, c.source.Pass.Pkg, name); method != nil {
		return c.GetSymbol(method).Body
	}
	return nil
}

// FindImplementation returns the method by which the dynamic type receiver implements abstract, or nil if nothing is known about it.
func (c *Classifier) FindImplementation(receiver *ref.Type, abstract *Symbol) *Symbol {
	if receiver == nil {
		return nil
	}
	method := findOwnMethod(c.GetType(receiver), abstract.Func.Pkg(), abstract.Func.Name())
	if method == nil {
		return nil
	}
	if concrete := c.GetSymbol(method); concrete.Body != nil || concrete.IsOutbound() || concrete.Spec != nil {
		return concrete
	}
	return nil
}

// findOwnMethod returns a method of t that is not promoted from an embedded field, or nil.
func findOwnMethod(t types.Type, pkg *types.Package, name string) *types.Func {
	found, indexes, _ := types.LookupFieldOrMethod(t, true, pkg, name)
	if method, ok := found.(*types.Func); ok && len(indexes) == 1 {
		return method
	}
	return nil
}

// ListImplementations lists the bodies that implement an interface's method in this package and its first-party imports.
func (c *Classifier) ListImplementations(method *Symbol) []*source.FuncInfo {
	abstract, ok := method.Func.Signature().Recv().Type().Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	var bodies []*source.FuncInfo
	for _, candidate := range c.listVisibleTypes() {
		pointer := types.NewPointer(candidate.Type())
		found, _, _ := types.LookupFieldOrMethod(pointer, false, method.Func.Pkg(), method.Func.Name())
		if found, ok := found.(*types.Func); ok && types.Implements(pointer, abstract) {
			if body := c.GetSymbol(found).Body; body != nil {
				bodies = append(bodies, body)
			}
		}
	}
	return bodies
}

// listVisibleTypes lists the concrete, non-generic types with methods in this package and its first-party imports.
func (c *Classifier) listVisibleTypes() []*types.TypeName {
	if c.visibleTypes != nil {
		return c.visibleTypes
	}
	c.visibleTypes = []*types.TypeName{}
	own := c.source.Pass.Pkg
	for _, pkg := range append([]*types.Package{own}, c.source.Imports...) {
		if _, isInModule := c.source.FindRelativeDir(pkg.Path()); !isInModule && !c.source.Settings.FirstParty.Match(pkg.Path()) {
			continue
		}
		for _, declared := range typesutil.ListTypes(pkg) {
			named, ok := declared.Type().(*types.Named)
			isVisible := pkg == own || declared.Exported()
			if ok && isVisible && named.NumMethods() > 0 && named.TypeParams() == nil {
				c.visibleTypes = append(c.visibleTypes, declared)
			}
		}
	}
	return c.visibleTypes
}
