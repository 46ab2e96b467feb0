package valueflow

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// FieldRef is one field selection in an access path. References to one field are identical.
type FieldRef struct {
	Name string
	// Key is the field's catalog key, if it has one.
	Key string
	// Var is nil if the owner is a type parameter with no struct as its core type.
	Var *types.Var
	// HasTag says that a decoder may fill the field.
	HasTag bool
	// Selector selects the field with term.Term.SelectField.
	Selector *term.Term
}

// AccessPath is a variable, parameter or call result, followed by field selections.
type AccessPath struct {
	Root   ssa.Value
	Fields []*FieldRef
	// IsIndirect says that a pointer is loaded on the path, and IsIndexed that an element is selected.
	IsIndirect, IsIndexed bool
}

// GetKey identifies the location within the package: by the *types.Var of its last field, or else by its root.
func (p AccessPath) GetKey() any {
	if len(p.Fields) > 0 {
		return p.Fields[len(p.Fields)-1].Var
	}
	return p.Root
}

// Overlaps reports whether one list of selections is a prefix of the other.
func Overlaps(a, b []*FieldRef) bool {
	length := min(len(a), len(b))
	return slices.Equal(a[:length], b[:length])
}

// Write is a store, or a call that receives an address.
type Write struct {
	Instr ssa.Instruction
	// Fields leads from the variable to the part that is written.
	Fields []*FieldRef
	// Value is what is stored. For a call it is nil, and ArgIndex is the index of the address.
	Value    ssa.Value
	ArgIndex int
	// AddsElement says that the value becomes an element of a map or slice.
	AddsElement bool
}

// ReplacesWhole reports whether w stores a new value in the whole variable.
func (w *Write) ReplacesWhole() bool { return w.Value != nil && len(w.Fields) == 0 && !w.AddsElement }

// Index lists the writes of a package by the root of their access path, and again by each field and package-level variable.
type Index struct {
	source  *source.Package
	callees *callee.Classifier

	writes         map[ssa.Value][]*Write
	variableWrites map[*types.Var][]*Write
	fieldRefs      map[*types.Var]*FieldRef
	// roots lists the keys of writes in a fixed order.
	roots []ssa.Value
}

func newIndex(pkg *source.Package, callees *callee.Classifier) *Index {
	x := &Index{
		source: pkg, callees: callees,
		writes: map[ssa.Value][]*Write{}, variableWrites: map[*types.Var][]*Write{}, fieldRefs: map[*types.Var]*FieldRef{},
	}
	for _, fn := range pkg.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			x.indexInstruction(instr)
		}
	}
	return x
}

// ListWrites lists the writes to access paths that start at root.
func (x *Index) ListWrites(root ssa.Value) []*Write { return x.writes[root] }

// ListVariableWrites lists the writes to a field, of any instance, or to a package-level variable.
func (x *Index) ListVariableWrites(variable *types.Var) []*Write { return x.variableWrites[variable] }

// WritesPackageVariable reports whether the package writes to a package-level variable of importPath.
func (x *Index) WritesPackageVariable(importPath string) bool {
	for variable := range x.variableWrites {
		if variable != nil && !variable.IsField() && typesutil.GetPackagePath(variable) == importPath {
			return true
		}
	}
	return false
}

// HasTag reports whether a field that the package selects has a struct tag.
func (x *Index) HasTag(field *types.Var) bool {
	return x.fieldRefs[field] != nil && x.fieldRefs[field].HasTag
}

// GetFieldRef returns the field with the given index of the struct, or pointer to struct, owner.
func (x *Index) GetFieldRef(owner types.Type, index int) *FieldRef {
	fields, ok := typesutil.Deref(owner).Underlying().(*types.Struct)
	if !ok {
		return &FieldRef{Selector: &term.Term{Op: term.OpField}}
	}
	variable := fields.Field(index).Origin()
	if known := x.fieldRefs[variable]; known != nil {
		return known
	}
	field := &FieldRef{Name: variable.Name(), Var: variable, HasTag: fields.Tag(index) != ""}
	field.Selector = &term.Term{Op: term.OpField, Name: field.Name, Var: x.source.GetVarRef(variable)}
	if typesutil.IsScalar(variable.Type()) {
		field.Selector.Flags = term.Scalar
	}
	if declared := typesutil.FindTypeName(owner); declared != nil {
		_, field.Key = catalog.Lookup(declared.Pkg().Path(), declared.Name(), field.Name)
		field.Selector.Var.ID = declared.Pkg().Path() + "." + declared.Name() + "." + field.Name
	}
	if x.callees.IsComponent(owner) {
		x.markComponentVar(field.Selector.Var, variable)
		field.Selector.Var.MayBeDecoded = field.HasTag && typesutil.IsScalar(variable.Type())
	}
	x.fieldRefs[variable] = field
	return field
}

// ComputeAccessPath follows v back through selections, loads, conversions and captures.
func (x *Index) ComputeAccessPath(v ssa.Value) AccessPath {
	var path AccessPath
	for {
		var base ssa.Value
		switch step := v.(type) {
		case *ssa.FieldAddr:
			path.Fields, base = append(path.Fields, x.GetFieldRef(step.X.Type(), step.Field)), step.X
		case *ssa.Field:
			path.Fields, base = append(path.Fields, x.GetFieldRef(step.X.Type(), step.Field)), step.X
		case *ssa.IndexAddr:
			path.IsIndexed, base = true, step.X
		case *ssa.UnOp:
			if step.Op == token.MUL {
				path.IsIndirect, base = true, step.X
			}
		case *ssa.MakeInterface:
			base = step.X
		case *ssa.ChangeType:
			base = step.X
		case *ssa.ChangeInterface:
			base = step.X
		case *ssa.FreeVar:
			if closure := x.source.FindClosure(step.Parent()); closure != nil {
				base = closure.Bindings[slices.Index(step.Parent().FreeVars, step)]
			}
		case *ssa.Call:
			if x.isChainedSetter(step) {
				base = ssautil.ListArguments(step.Common())[0]
			}
		}
		if base == nil {
			slices.Reverse(path.Fields)
			path.Root = v
			return path
		}
		v = base
	}
}

// isChainedSetter reports whether call modifies its receiver and returns it.
func (x *Index) isChainedSetter(call *ssa.Call) bool {
	symbol := x.callees.FindCallee(call.Common())
	return symbol != nil && symbol.Spec.Has(catalog.MutatesReceiver) && call.Common().Signature().Results().Len() == 1
}

func (x *Index) indexInstruction(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		path := x.ComputeAccessPath(instr.Addr)
		addsElement := ssautil.Is[*ssa.IndexAddr](instr.Addr) || path.IsIndexed && len(path.Fields) == 0
		x.record(path, &Write{Instr: instr, Value: instr.Val, AddsElement: addsElement})
	case *ssa.MapUpdate:
		x.record(x.ComputeAccessPath(instr.Map), &Write{Instr: instr, Value: instr.Value, AddsElement: true})
	case ssa.CallInstruction:
		if ssautil.GetBuiltinName(instr.Common()) == "" {
			x.indexCall(instr)
		}
	}
}

func (x *Index) indexCall(call ssa.CallInstruction) {
	symbol := x.callees.FindCallee(call.Common())
	for i, arg := range ssautil.ListArguments(call.Common()) {
		slice, isSlice := arg.(*ssa.Slice)
		if x.mayModifyArgument(symbol, call.Common(), i, ssautil.StripConversions(arg)) {
			if isSlice {
				arg = slice.X
			}
			x.record(x.ComputeAccessPath(arg), &Write{Instr: call, ArgIndex: i})
		}
		if !isSlice || !mayScan(symbol) {
			continue
		}
		// A scanner receives the addresses in a variadic slice.
		for _, element := range x.writes[slice.X] {
			if element.Value != nil && isNumberPointer(ssautil.StripConversions(element.Value).Type()) {
				x.record(x.ComputeAccessPath(element.Value), &Write{Instr: call, ArgIndex: i})
			}
		}
	}
}

func mayScan(symbol *callee.Symbol) bool {
	if symbol == nil {
		return false
	}
	isUnanalyzed := symbol.Spec == nil && symbol.Body == nil && symbol.Effects != catalog.Telemetry
	return isUnanalyzed || symbol.Spec.Is(catalog.ParsesText)
}

func isNumberPointer(t types.Type) bool {
	return typesutil.IsPointer(t) && typesutil.IsBasic(typesutil.Deref(t), types.IsNumeric)
}

// mayModifyArgument reports whether call may write through arg, its argument at index, in a way that matters.
func (x *Index) mayModifyArgument(symbol *callee.Symbol, call *ssa.CallCommon, index int, arg ssa.Value) bool {
	if symbol != nil && symbol.Spec != nil {
		return index == 0 && symbol.Spec.Has(catalog.MutatesReceiver) && !setsUnrelatedHeader(symbol.Spec, call)
	}
	if !typesutil.IsPointer(arg.Type()) && !typesutil.IsHeader(arg.Type()) && !isForwardedAny(symbol, arg) {
		return false
	}
	isReceiver := index == 0 && call.Signature().Recv() != nil
	switch {
	case symbol == nil:
	case symbol.Operation != nil, symbol.Effects == catalog.Telemetry:
		return false
	case x.callees.GetRole(ssautil.ListArguments(call)[index].Type()) == callee.ServerType:
		// Registering a server stores it, and decodes nothing into it.
		return false
	case symbol.Body == nil:
		// Known library code reads a request, and does not change what it sends.
		return !isReceiver && (symbol.Effects.Has(catalog.Unknown) || !typesutil.IsRequest(arg.Type()))
	}
	switch root := x.ComputeAccessPath(arg).Root.(type) {
	case *ssa.Parameter:
		// A method's calls on its own receiver are left out: the stores to the field say the same.
		isOwnReceiver := root.Parent().Signature.Recv() != nil && root == root.Parent().Params[0]
		return !isReceiver && !isOwnReceiver
	case *ssa.Alloc:
		return !isReceiver || root == arg
	}
	return !isReceiver
}

// setsUnrelatedHeader reports whether call sets a header whose name is a constant other than that of an idempotency key.
// Leaving those out keeps a request with many headers within the bounds.
func setsUnrelatedHeader(spec *catalog.SymbolSpec, call *ssa.CallCommon) bool {
	args, index := ssautil.ListArguments(call), spec.Index(catalog.HeaderName)
	if index < 0 || index >= len(args) {
		return false
	}
	name := ssautil.GetConstantText(args[index])
	return name != "" && !catalog.IsIdempotencyKey(name)
}

// isForwardedAny reports whether arg is a parameter of type any, which may hold an address, on its way to a decoder.
func isForwardedAny(symbol *callee.Symbol, arg ssa.Value) bool {
	methods, isInterface := arg.Type().Underlying().(*types.Interface)
	if !isInterface || !methods.Empty() || !ssautil.Is[*ssa.Parameter](arg) || symbol == nil {
		return false
	}
	return symbol.Body != nil || catalog.Decoding.MatchString(symbol.Func.Name())
}

func (x *Index) record(path AccessPath, write *Write) {
	if ssautil.Is[*ssa.Const](path.Root) {
		return
	}
	write.Fields = path.Fields
	if len(x.writes[path.Root]) == 0 {
		x.roots = append(x.roots, path.Root)
	}
	x.writes[path.Root] = append(x.writes[path.Root], write)
	if global, ok := path.Root.(*ssa.Global); ok {
		variable, _ := global.Object().(*types.Var)
		x.variableWrites[variable] = append(x.variableWrites[variable], write)
	}
	for i, field := range path.Fields {
		fieldWrite := *write
		fieldWrite.Fields = path.Fields[i+1:]
		x.variableWrites[field.Var] = append(x.variableWrites[field.Var], &fieldWrite)
	}
}

// maxSliceSize bounds one backward slice, so that a query for each branch of a function takes linear time in total.
// Each element of a table adds valuesPerElement.
const (
	maxSliceSize     = 400
	valuesPerElement = 8
)

var sliceLimitReason = fmt.Sprintf("one of its values is computed from more than %d others", maxSliceSize)

// WalkOperands visits v and, where visit returns Follow, the values that it is computed from in its function.
// The operands of a local variable are the values stored in it. It reports whether visit returned Stop.
func (x *Index) WalkOperands(v ssa.Value, visit func(ssa.Value) ssautil.Action) bool {
	visited, limit, isTruncated := map[ssa.Value]bool{}, maxSliceSize, false
	var walk func(ssa.Value) bool
	walk = func(v ssa.Value) bool {
		if v == nil || visited[v] {
			return false
		}
		if len(visited) >= limit {
			isTruncated = true
			return false
		}
		visited[v] = true
		if action := visit(v); action != ssautil.Follow {
			return action == ssautil.Stop
		}
		if ssautil.Is[*ssa.Alloc](v) {
			return slices.ContainsFunc(x.writes[v], func(write *Write) bool {
				if write.AddsElement {
					limit += valuesPerElement
				}
				return walk(write.Value)
			})
		}
		instr, ok := v.(ssa.Instruction)
		return ok && slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return walk(*operand) })
	}
	isStopped := walk(v)
	if isTruncated && !isStopped {
		x.source.NoteLimit(x.source.GetFunc(v.Parent()), sliceLimitReason)
	}
	return isStopped
}

// AnyInBackwardSlice reports whether matches is true for v or for a value that v is computed from in its function.
func (x *Index) AnyInBackwardSlice(v ssa.Value, matches func(ssa.Value) bool) bool {
	return x.WalkOperands(v, func(operand ssa.Value) ssautil.Action {
		if matches(operand) {
			return ssautil.Stop
		}
		return ssautil.Follow
	})
}
