package callee

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Symbol is what is known about a named function or method.
type Symbol struct {
	Func *types.Func
	// Spec is its catalog entry, with the key Key, or nil.
	Spec *catalog.SymbolSpec
	Key  string
	// Body is its code or, for another package, its summary. It may be nil.
	Body *source.FuncInfo
	// Operation is set for a function of a generated client or an SDK that sends.
	Operation *Operation
	// DeclaredPolicies are those that the settings say it provides.
	DeclaredPolicies catalog.PolicyKind
	// Effects is what it does, apart from what Body shows.
	Effects     catalog.EffectSet
	ResultFlags term.Flags
	// ReadsStatus marks the StatusCode method of a generated response.
	ReadsStatus bool
}

// Operation is a method of a generated client, or a function of an SDK, that sends.
type Operation struct {
	Name string
	// Method is the HTTP method, if it is known.
	Method string
	Traits term.OperationTraits
	// System names what it calls. It is empty if nothing identifies that.
	System string
	// DefaultsKey is the catalog key of its SDK's built-in policies, or empty.
	DefaultsKey string
	// StatusIsError says that it returns an error for a 4xx response.
	StatusIsError bool
	// Retry is the built-in retry that inference found.
	Retry infer.Retry
}

// Is reports whether o exists and has any of traits.
func (o *Operation) Is(traits term.OperationTraits) bool { return o != nil && o.Traits&traits != 0 }

// IsOutbound reports whether calling s is an outbound call.
func (s *Symbol) IsOutbound() bool {
	return s.Operation != nil || s.Spec.Is(catalog.OutboundCall) && !s.Spec.Has(catalog.ReturnsFunc)
}

// IsMethod reports whether s has a receiver.
func (s *Symbol) IsMethod() bool { return s.Func.Signature().Recv() != nil }

// EndsProcess reports whether s exits or panics.
func (s *Symbol) EndsProcess() bool {
	return s.Spec.Is(catalog.ExitsProcess) || catalog.IsFatalName(s.Func.Name())
}

// GetConnectionRole says what s, which may be nil, does with a network connection.
func (s *Symbol) GetConnectionRole() catalog.ConnectionRole {
	if s == nil {
		return catalog.KeepsConnection
	}
	return catalog.LookupConnectionRole(typesutil.GetPackagePath(s.Func), s.Func.Name(), s.IsMethod())
}

// ListParamTypes lists the types of the parameters, the receiver first.
func (s *Symbol) ListParamTypes() []types.Type {
	signature := s.Func.Signature()
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	return term.Map(params, (*types.Var).Type)
}

// String returns the name as Type.Method or package.Function.
func (s *Symbol) String() string {
	if receiver := typesutil.FindReceiver(s.Func.Signature()); receiver != nil {
		return receiver.Name() + "." + s.Func.Name()
	}
	if s.Func.Pkg() == nil || s.IsMethod() {
		return s.Func.Name()
	}
	return s.Func.Pkg().Name() + "." + s.Func.Name()
}

// FindCallee returns the named function that call calls, or nil for a function value or a built-in.
func (c *Classifier) FindCallee(call *ssa.CallCommon) *Symbol {
	if call.IsInvoke() {
		return c.GetSymbol(call.Method)
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		if declared, ok := fn.Object().(*types.Func); ok {
			return c.GetSymbol(declared)
		}
	}
	return nil
}

// NameSymbol returns the value of term.Term.Symbol that refers to symbol.
func (c *Classifier) NameSymbol(symbol *Symbol) string {
	name := symbol.Func.FullName()
	c.symbolsByName[name] = symbol
	return name
}

// FindFuncSymbol returns the named function that an OpFunc term refers to, or nil.
func (c *Classifier) FindFuncSymbol(function *term.Term) *Symbol {
	return c.symbolsByName[function.Symbol]
}

// GetSymbol classifies fn.
func (c *Classifier) GetSymbol(fn *types.Func) *Symbol {
	fn = fn.Origin()
	symbol := c.symbols[fn]
	if symbol == nil {
		symbol = &Symbol{Func: fn, Effects: catalog.Pure}
		c.symbols[fn] = symbol
		if fn.Pkg() != nil {
			c.classify(symbol)
		}
	}
	return symbol
}

func (c *Classifier) classify(s *Symbol) {
	fn := s.Func
	importPath, owner := fn.Pkg().Path(), ""
	receiver := typesutil.FindReceiver(fn.Signature())
	if receiver != nil {
		owner = receiver.Name()
	}
	qualifiedName := strings.TrimPrefix(owner+"."+fn.Name(), ".")
	s.DeclaredPolicies = c.findDeclaredPolicies(importPath + "." + qualifiedName)
	s.Spec, s.Key = catalog.Lookup(importPath, owner, fn.Name())
	_, isInModule := c.source.FindRelativeDir(importPath)
	maySend := !isInModule && !c.IsStandardPackage(importPath) && fn.Exported()
	switch {
	case maySend && catalog.FindSDK(importPath).HasOperation(qualifiedName, typesutil.ReturnsError(fn.Signature())):
		s.Effects, s.Operation = catalog.Unknown, newSDKOperation(fn)
	case s.Spec != nil || catalog.LookupPackageEffects(importPath) != 0:
		c.classifyLibraryFunc(s)
	case c.classifyGeneratedFunc(s, receiver):
	default:
		c.classifyOtherFunc(s, receiver)
	}
	// An operation from a TypeFact was named by the package that declares its type.
	if s.Operation.Is(term.SDKOperation) && s.Operation.System == "" {
		s.Operation.System = c.nameOperationSystem(fn)
	}
	if maySend {
		applySDKConventions(s, qualifiedName)
	}
	if catalog.IsConflict(fn.Name()) {
		s.Effects |= catalog.ChecksTxConflict
	}
}

// IsStandardPackage reports whether importPath is in the standard library. A module's path may lack a dot too.
func (c *Classifier) IsStandardPackage(importPath string) bool {
	_, isInModule := c.source.FindRelativeDir(importPath)
	return !isInModule && !strings.Contains(importPath, ".")
}

func newSDKOperation(fn *types.Func) *Operation {
	return &Operation{Name: fn.Name(), Traits: term.SDKOperation}
}

func (c *Classifier) findDeclaredPolicies(fullName string) catalog.PolicyKind {
	var kinds catalog.PolicyKind
	for _, policy := range c.source.Settings.Policies {
		if policy.Func != fullName {
			continue
		}
		for _, name := range policy.Provides {
			kinds |= catalog.ParsePolicyKind(name)
		}
	}
	return kinds
}

func (c *Classifier) classifyLibraryFunc(s *Symbol) {
	importPath, signature := s.Func.Pkg().Path(), s.Func.Signature()
	if s.Effects = catalog.LookupPackageEffects(importPath); s.Effects == 0 {
		s.Effects = catalog.Unknown
	}
	if s.Effects == catalog.DatabaseAccess && catalog.IsDriverSetupName(s.Func.Name()) {
		s.Effects = catalog.DatabaseSetup
	}
	returnsReceiver := s.IsMethod() && signature.Results().Len() == 1 &&
		typesutil.FindTypeName(signature.Results().At(0).Type()) == typesutil.FindReceiver(signature)
	switch {
	case s.Spec != nil:
		if s.Spec.Effects != 0 {
			s.Effects = s.Spec.Effects
		}
		if s.Spec.Is(catalog.ReadsStatus) || s.Spec.Is(catalog.ChecksStatus) {
			s.Effects |= catalog.ReadsStatusCode
		}
	case !catalog.HasLibrary(importPath):
	case returnsReceiver && s.Effects == catalog.Pure && !c.IsStandardPackage(importPath):
		s.Spec, s.Key = catalog.LookupKey(catalog.Chained), catalog.Chained
	default:
		s.ResultFlags = term.Inert
	}
}

func (c *Classifier) classifyOtherFunc(s *Symbol, receiver *types.TypeName) {
	importPath, signature, settings := s.Func.Pkg().Path(), s.Func.Signature(), c.source.Settings
	isAbstract := s.IsMethod() && types.IsInterface(signature.Recv().Type())
	s.Effects = catalog.Unknown
	if !isAbstract {
		s.Body = c.source.FindDeclaredFunc(s.Func)
	}
	switch {
	case settings.Outbound.Match(importPath) && importPath != c.source.Pass.Pkg.Path():
		s.Body = nil
		if isLikelyOperation(s.Func) {
			s.Operation = newSDKOperation(s.Func)
		}
	case s.Body != nil && catalog.IsDatabaseSetupName(s.Func.Name()):
		s.Effects = catalog.DatabaseSetup
	case s.Body != nil:
		s.Effects = 0
	case s.Func.Name() == catalog.DoMethod && typesutil.HasRoundTripSignature(signature):
		s.Spec, s.Key = catalog.LookupKey(catalog.Doer), catalog.Doer
	case c.classifyByInference(s):
	case isAbstract:
		c.classifyInterfaceMethod(s, receiver)
	case catalog.PolicyPackage.MatchString(importPath):
		s.ResultFlags = term.MayProtect
	case receiver != nil && catalog.NeutralType.MatchString(receiver.Name()):
		s.Effects = catalog.Telemetry
	}
	if dir, isInModule := c.source.FindRelativeDir(importPath); isInModule && settings.Layers.Repositories.Match(dir) {
		s.Body, s.Effects = nil, catalog.DatabaseAccess
	}
}

// isLikelyOperation tells the operations of a declared client from its constructors and helpers.
func isLikelyOperation(fn *types.Func) bool {
	signature := fn.Signature()
	if !typesutil.ReturnsError(signature) || !fn.Exported() {
		return false
	}
	result := typesutil.FindTypeName(signature.Results().At(0).Type())
	isConstructor := result != nil && catalog.SDKHandle.MatchString(result.Name())
	return !isConstructor && !catalog.SDKHelper.MatchString(fn.Name())
}

func (c *Classifier) classifyInterfaceMethod(s *Symbol, receiver *types.TypeName) {
	if s.Operation = c.findMirroredOperation(s.Func); s.Operation != nil || receiver == nil {
		return
	}
	switch name := receiver.Name(); {
	case c.GetTypeFact(receiver).IsLowLevelClient && isLikelyOperation(s.Func):
		s.Operation = newSDKOperation(s.Func)
	case catalog.NeutralType.MatchString(name):
		s.Effects = catalog.Telemetry
	case !catalog.Repository.MatchString(name):
	case catalog.IsDatabaseSetupName(s.Func.Name()):
		s.Effects = catalog.DatabaseSetup
	default:
		s.Effects = catalog.DatabaseAccess
	}
}
