package callee

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/directive"
)

// IsLowLevelClientPackage reports whether a directive or the settings declare the whole package a low-level client.
func (c *Classifier) IsLowLevelClientPackage() bool {
	pkg := c.source
	return pkg.FindDirective(nil, directive.Client) != nil ||
		pkg.Settings.Layers.Clients.Match(pkg.Dir) ||
		pkg.Settings.Outbound.Match(pkg.Pass.Pkg.Path())
}

func (c *Classifier) markLowLevelClientTypes() {
	isClientPackage := c.IsLowLevelClientPackage()
	for _, declared := range c.source.ListTypes() {
		if isClientPackage || c.source.FindDirective(declared, directive.Client) != nil {
			c.GetTypeFact(declared).IsLowLevelClient = true
		}
	}
}

// markFunction sets the properties of fn that follow from its declaration. Those of its parent are already set.
func (c *Classifier) markFunction(fn *source.FuncInfo) {
	reference, signature := fn.Ref, fn.SSA.Signature
	takesRequest := typesutil.HasParamOfKind(signature, catalog.HandlerParam)
	reference.IsRPCMethod = !takesRequest && c.implementsServer(fn.SSA)
	reference.IsServerInterceptor = takesRequest && typesutil.IsContext(signature.Params().At(0).Type()) && typesutil.HasParam(signature, typesutil.IsFunc)
	reference.IsHandler = takesRequest || reference.IsRPCMethod
	reference.IsCommand = typesutil.HasParamOfKind(signature, catalog.CLIParam)
	isRoundTripper := reference.HasRoundTripSignature && (reference.Parent != nil || reference.Name == catalog.RoundTripMethod)
	isInterceptor := typesutil.HasParamOfKind(signature, catalog.OutboundCall)
	reference.InHandler, reference.InTransport = reference.IsHandler, isRoundTripper || isInterceptor

	if parent := reference.Parent; parent != nil {
		reference.InHandler = reference.InHandler || parent.InHandler
		reference.InTransport = reference.InTransport || parent.InTransport
		reference.IsLowLevelClient, reference.Overrides = parent.IsLowLevelClient, parent.Overrides
	} else {
		file := c.source.FindFile(fn.SSA.Pos())
		reference.IsLowLevelClient = c.IsLowLevelClientPackage() || file != nil && file.Generator != nil
		if receiver := typesutil.FindReceiver(signature); receiver != nil {
			reference.IsLowLevelClient = reference.IsLowLevelClient || c.GetTypeFact(receiver).IsLowLevelClient || c.isForwardingDo(fn)
			reference.Overrides = c.FindOverriddenClient(receiver, reference.Name)
		}
	}
	fn.Summary.IsLowLevelClient = reference.IsLowLevelClient
}

// markHelpers gives each helper with one call, and the closures in it, the roles of its caller.
func (c *Classifier) markHelpers() {
	isMarked := map[*source.FuncInfo]bool{}
	var mark func(*source.FuncInfo)
	mark = func(fn *source.FuncInfo) {
		owner := c.source.GetFuncByRef(fn.Ref.Parent)
		// A helper that receives an operation is a wrapper, which is judged at its call.
		if owner == nil && !typesutil.HasParam(fn.SSA.Signature, typesutil.IsFunc) {
			owner = c.source.FindSoleCaller(fn)
		}
		if owner == nil || isMarked[fn] {
			return
		}
		isMarked[fn] = true
		mark(owner)
		fn.Ref.InTransport = fn.Ref.InTransport || owner.Ref.InTransport
		// A method of another type is an adapter that the caller uses, and no part of it.
		if fn.Ref.Receiver == owner.Ref.Receiver {
			fn.Ref.InHandler, fn.Ref.Overrides = fn.Ref.InHandler || owner.Ref.InHandler, cmp.Or(fn.Ref.Overrides, owner.Ref.Overrides)
		}
	}
	for _, fn := range c.source.Functions {
		mark(fn)
	}
}

// implementsServer reports whether fn implements a method of a generated server interface.
func (c *Classifier) implementsServer(fn *ssa.Function) bool {
	receiver := typesutil.FindReceiver(fn.Signature)
	if receiver == nil || !token.IsExported(fn.Name()) {
		return false
	}
	method := fn.Object().(*types.Func)
	isRequiredBy := func(server *types.TypeName) bool {
		if c.GetTypeFact(server).Role != ServerType {
			return false
		}
		required, _, _ := types.LookupFieldOrMethod(server.Type(), false, nil, method.Name())
		return required != nil && types.Identical(required.Type(), method.Type())
	}
	if !slices.ContainsFunc(c.ListGeneratedTypes(), isRequiredBy) {
		return false
	}
	// Connect gives its clients and servers the same methods, so a client's decorator looks like a server.
	holdsClient := slices.ContainsFunc(typesutil.ListFields(receiver.Type()), func(field *types.Var) bool { return c.IsGeneratedClient(field.Type()) })
	return !holdsClient || c.findMirroredOperation(method) == nil
}

// IsHandlerValue reports whether t is a function that serves inbound requests.
func (c *Classifier) IsHandlerValue(t *term.Term) bool {
	if t.Op != term.OpFunc {
		return false
	}
	if t.Func != nil && t.Func.IsHandler {
		return true
	}
	symbol := c.FindFuncSymbol(t)
	return symbol != nil && typesutil.HasParamOfKind(symbol.Func.Signature(), catalog.HandlerParam)
}

// FindOverriddenClient returns the name of the generated client embedded in receiver that has method, or "".
func (c *Classifier) FindOverriddenClient(receiver *types.TypeName, method string) string {
	for _, field := range typesutil.ListFields(receiver.Type()) {
		if !field.Embedded() || !c.IsGeneratedClient(field.Type()) {
			continue
		}
		if found, _, _ := types.LookupFieldOrMethod(field.Type(), true, nil, method); found != nil {
			return typesutil.FormatType(field.Type(), nil)
		}
	}
	return ""
}

// HasCorePath reports whether its path, or the settings, put the package importPath in the core.
func (c *Classifier) HasCorePath(importPath string) bool {
	dir, isInModule := c.source.FindRelativeDir(importPath)
	return isInModule && (catalog.CorePackage.MatchString(dir) || c.source.Settings.Layers.Core.Match(dir))
}

var majorVersionSuffix = regexp.MustCompile(`/v\d+$`)

// FindSystem returns the declared system of the outbound calls in fn, or else one with the name of the package.
func (c *Classifier) FindSystem(fn *ssa.Function, isRPC bool) ref.System {
	pkg := c.source
	system := ref.System{Name: path.Base(majorVersionSuffix.ReplaceAllString(pkg.Pass.Pkg.Path(), "")), IsInternal: isRPC}
	declare := func(name, kind string) {
		system.Name, system.IsDeclared = name, true
		if kind != "" {
			system.IsInternal = kind == "internal"
		}
	}
	for _, listed := range pkg.Settings.Systems {
		if listed.Packages.Match(pkg.Dir) {
			declare(listed.Name, listed.Kind)
			break
		}
	}
	if found := pkg.FindDirective(nil, directive.System); found != nil {
		declare(found.Name, found.Kind)
	}
	if owner := c.findOwnerType(fn); owner != nil {
		if found := pkg.FindDirective(owner, directive.System); found != nil {
			declare(found.Name, found.Kind)
		}
	}
	return system
}

// findOwnerType returns the type that fn is a method of, or else the local type that it constructs, or nil.
func (c *Classifier) findOwnerType(fn *ssa.Function) *types.TypeName {
	signature := ssautil.FindOutermost(fn).Signature
	if signature.Recv() == nil && signature.Results().Len() > 0 {
		if result := typesutil.FindTypeName(signature.Results().At(0).Type()); result != nil && result.Pkg() == c.source.Pass.Pkg {
			return result
		}
	}
	return typesutil.FindReceiver(signature)
}
