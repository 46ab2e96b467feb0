package dtoleak

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// leakKind is the kind of member through which a DTO leaves its adapter.
type leakKind string

const (
	portMethod     leakKind = "port"
	adapterMethod  leakKind = "adapter"
	embeddedClient leakKind = "embedded client"
)

// leak is a member of the type owner through which a DTO leaves its adapter.
type leak struct {
	kind   leakKind
	owner  *types.TypeName
	member types.Object
	// path leads from a method's signature to the DTO, or names the embedded client.
	path string
}

// findLeaks lists the leaks of the hand-written types of pkg.
func findLeaks(pkg *model.Package, code *model.Code) []leak {
	finder := &dtoFinder{pkg: pkg, code: code, visited: map[types.Type]bool{}}
	var leaks []leak
	for _, file := range code.Source.Files {
		if file.IsGenerated {
			continue
		}
		for _, declared := range code.Source.ListTypesIn(file) {
			switch {
			case code.Callees.GetTypeFact(declared).IsLowLevelClient:
			case types.IsInterface(declared.Type()):
				leaks = append(leaks, finder.findPortLeaks(declared)...)
			default:
				leaks = slices.Concat(leaks, finder.findEmbeddedClients(declared), finder.findAdapterLeaks(declared))
			}
		}
	}
	return leaks
}

func (f *dtoFinder) findPortLeaks(port *types.TypeName) []leak {
	var leaks []leak
	for method := range port.Type().Underlying().(*types.Interface).ExplicitMethods() {
		if path := f.findPath(method.Type()); path != "" && (f.pkg.IsCore || !f.mirrorsClient(method)) {
			leaks = append(leaks, leak{portMethod, port, method, path})
		}
	}
	if len(leaks) > 0 && isOnlyAsserted(f.code.Source, port) {
		return nil
	}
	if len(leaks) > 0 && f.pkg.HasHandlers && !f.pkg.IsCore && f.belongsToHandlers(port) {
		return nil
	}
	return leaks
}

// mirrorsClient reports whether an interface's method only copies one of a generated client.
func (f *dtoFinder) mirrorsClient(method *types.Func) bool {
	results := method.Signature().Results()
	returnsClient := results.Len() == 1 && f.code.Callees.IsGeneratedClient(results.At(0).Type())
	return returnsClient || f.code.Callees.GetSymbol(method).Operation != nil
}

// belongsToHandlers reports whether the methods of port are handlers, or a handler calls them and no local type implements them.
func (f *dtoFinder) belongsToHandlers(port *types.TypeName) bool {
	methods := typesutil.ListMethods(port.Type())
	isHandler := func(method *types.Func) bool {
		return typesutil.HasParamOfKind(method.Signature(), catalog.HandlerParam)
	}
	if slices.ContainsFunc(methods, isHandler) {
		return true
	}
	implementsPort := func(declared *types.TypeName) bool {
		required := port.Type().Underlying().(*types.Interface)
		return typesutil.HasMethods(declared.Type()) && types.Implements(types.NewPointer(declared.Type()), required)
	}
	if slices.ContainsFunc(f.code.Source.ListTypes(), implementsPort) {
		return false
	}
	callsPort := func(call *callee.CallSite) bool { return slices.Contains(methods, call.Instr.Common().Method) }
	return slices.ContainsFunc(f.code.Source.Functions, func(fn *source.FuncInfo) bool {
		return fn.Ref.IsHandler && slices.ContainsFunc(f.code.ListCallSites(fn), callsPort)
	})
}

func (f *dtoFinder) findEmbeddedClients(owner *types.TypeName) []leak {
	if !owner.Exported() && !f.code.Callees.IsAdapter(owner) {
		return nil
	}
	var leaks []leak
	for _, field := range typesutil.ListFields(owner.Type()) {
		if declared := typesutil.FindTypeName(field.Type()); field.Embedded() && declared != nil && isCheckedClient(f.code, declared) {
			name := typesutil.FormatType(typesutil.Deref(field.Type()), owner.Pkg())
			leaks = append(leaks, leak{embeddedClient, owner, field, name})
		}
	}
	return leaks
}

// isCheckedClient reports whether declared is a generated client. An RPC client counts only with the dto.protobuf setting.
func isCheckedClient(code *model.Code, declared *types.TypeName) bool {
	fact := code.Callees.GetTypeFact(declared)
	return fact.Role == callee.ClientType && (code.Source.Settings.DTO.Protobuf || !fact.IsRPCClient())
}

func (f *dtoFinder) findAdapterLeaks(owner *types.TypeName) []leak {
	if !f.code.Callees.IsAdapter(owner) {
		return nil
	}
	var leaks []leak
	for _, method := range typesutil.ListMethods(owner.Type()) {
		body := f.code.Callees.GetSymbol(method).Body
		// R-RES-OAS-X1 and the embedded field cover a method that overrides one of a client.
		if !method.Exported() || !body.IsLocal() || body.Ref.IsHandler || body.Ref.Overrides != "" {
			continue
		}
		if path := cmp.Or(f.findPath(method.Type()), f.findPathInInterfaceResults(body)); path != "" {
			leaks = append(leaks, leak{adapterMethod, owner, method, path})
		}
	}
	return leaks
}

// findPathInInterfaceResults is findPath for the dynamic types of the values that fn returns in an interface.
func (f *dtoFinder) findPathInInterfaceResults(fn *source.FuncInfo) string {
	results := fn.SSA.Signature.Results()
	for index := range results.Len() {
		if static := results.At(index).Type(); !types.IsInterface(static) || typesutil.IsError(static) {
			continue
		}
		for _, dynamic := range f.listDynamicTypes(fn, index) {
			if path := f.findPath(dynamic); path != "" {
				return joinPath("any", path)
			}
		}
	}
	return ""
}

func (f *dtoFinder) listDynamicTypes(fn *source.FuncInfo, resultIndex int) []types.Type {
	var dynamicTypes []types.Type
	for _, value := range f.code.Values.ComputeResults(fn)[resultIndex].Alternatives() {
		if value.Type != nil {
			dynamicTypes = append(dynamicTypes, f.code.Callees.GetType(value.Type))
		}
	}
	for _, ret := range ssautil.ListReturns(fn.SSA) {
		if conversion, ok := ret.Results[resultIndex].(*ssa.MakeInterface); ok {
			dynamicTypes = append(dynamicTypes, conversion.X.Type())
		}
	}
	return dynamicTypes
}
