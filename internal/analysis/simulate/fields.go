package simulate

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// fieldList holds the known fields of a struct, in ascending order of index. Lists are interned, so equal lists are identical.
type fieldList struct {
	index int
	value abstractValue
	next  *fieldList
}

func (l *fieldList) get(index int) (abstractValue, bool) {
	for ; l != nil; l = l.next {
		if l.index == index {
			return l.value, true
		}
	}
	return independent, false
}

// setField returns list with value at index.
func (s *Simulator) setField(list *fieldList, index int, value abstractValue) *fieldList {
	node := fieldList{index, value, list}
	switch {
	case list == nil || index < list.index:
	case index == list.index:
		node.next = list.next
	default:
		node = fieldList{list.index, list.value, s.setField(list.next, index, value)}
	}
	if s.fieldLists[node] == nil {
		s.fieldLists[node] = &node
	}
	return s.fieldLists[node]
}

// isOutcomeScalar reports whether a value of type t can hold an error, a status code, a flag or a response.
func isOutcomeScalar(t types.Type) bool {
	return typesutil.IsError(t) || isIntegerOrBoolean(t) && !typesutil.IsDuration(t) || typesutil.IsResponse(t)
}

// isOutcomeStruct reports whether t is a struct, or a pointer to one, whose fields the simulation tracks.
func isOutcomeStruct(t types.Type) bool {
	if fields, ok := typesutil.Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if isOutcomeScalar(field.Type()) {
				return !typesutil.IsLibraryType(t)
			}
		}
	}
	return false
}

func mayHoldOutcome(t types.Type) bool { return isOutcomeScalar(t) || isOutcomeStruct(t) }

func (in *interpreter) interpretStore(store *ssa.Store, state pathState) {
	if !mayHoldOutcome(store.Val.Type()) {
		return
	}
	value := in.evaluate(store.Val, state)
	address, isField := store.Addr.(*ssa.FieldAddr)
	if !isField {
		state.values[store.Addr] = value
		return
	}
	if isOutcomeStruct(address.X.Type()) && isOutcomeScalar(store.Val.Type()) {
		owner := in.evaluate(address.X, state)
		owner.fields, owner.dependsOnInput = in.setField(owner.fields, address.Field, forgetCounter(value, store.Val.Type())), owner.dependsOnInput || value.dependsOnInput
		state.values[address.X] = owner
	}
}

// evaluateAlloc returns the zero value of a struct that is created on the path, unless a call or a closure may write to it.
func (in *interpreter) evaluateAlloc(alloc *ssa.Alloc) abstractValue {
	isCreatedOnPath := in.attempt == nil || in.source.Graph.Dominates(in.attempt, alloc)
	isWrittenElsewhere := slices.ContainsFunc(in.values.ListWrites(alloc), func(write *valueflow.Write) bool {
		return write.Value == nil || write.Instr.Parent() != alloc.Parent()
	})
	if !isCreatedOnPath || isWrittenElsewhere || !isOutcomeStruct(alloc.Type()) {
		return independent
	}
	return in.newZeroStruct(alloc.Type())
}

func (s *Simulator) newZeroStruct(t types.Type) abstractValue {
	zero := abstractValue{kind: summary.NonNilPointer}
	for index, field := range slices.Backward(typesutil.ListFields(t)) {
		switch {
		case !isOutcomeScalar(field.Type()):
		case isIntegerOrBoolean(field.Type()):
			zero.fields = s.setField(zero.fields, index, newInteger(0, false))
		default:
			zero.fields = s.setField(zero.fields, index, nilValue)
		}
	}
	return zero
}

// evaluateField evaluates a tracked field, the status code of a response, or a generated field that is set for one status, such as JSON200.
func (in *interpreter) evaluateField(owner ssa.Value, index int, state pathState) abstractValue {
	field := in.values.GetFieldRef(owner.Type(), index)
	if isOutcomeStruct(owner.Type()) {
		object := in.evaluate(owner, state)
		if value, ok := object.fields.get(index); ok {
			value.dependsOnInput = value.dependsOnInput || object.dependsOnInput && value != independent
			return value
		}
	}
	if field.Var == nil || in.isOtherResponse(owner) {
		return independent
	}
	// The result of an attempt with no visible code shows its outcome by convention.
	isOpaqueResult := in.attempt != nil && in.findSourceCall(owner) == in.attempt.Value()
	isStatus := catalog.LookupKey(field.Key).Is(catalog.ReadsStatus) || isOpaqueResult && field.Name == catalog.StatusMember
	switch {
	case isStatus && typesutil.IsBasic(field.Var.Type(), types.IsInteger):
		return newInteger(in.Status, true)
	case isStatus:
		return indeterminate
	case isOpaqueResult && typesutil.IsError(field.Var.Type()):
		return in.getAssumedError()
	}
	fieldStatus := in.callees.GetFieldStatus(field.Name, owner.Type())
	// StatusOK stands for whichever 2xx code the operation returns.
	isSuccessField := isSuccessStatus(fieldStatus) && in.Status == StatusOK
	switch {
	case fieldStatus == 0:
		return independent
	case fieldStatus == in.Status, isSuccessField:
		return newTainted(summary.NonNilPointer)
	}
	return newTainted(summary.NilValue)
}

// findSourceCall returns the call whose result is v or contains v, or nil.
func (s *Simulator) findSourceCall(v ssa.Value) *ssa.Call {
	root := s.values.ComputeAccessPath(v).Root
	if writes := s.values.ListWrites(root); ssautil.Is[*ssa.Alloc](root) && len(writes) == 1 && writes[0].ReplacesWhole() {
		root = writes[0].Value
	}
	if extract, ok := root.(*ssa.Extract); ok {
		root = extract.Tuple
	}
	call, _ := root.(*ssa.Call)
	return call
}

// isOtherResponse reports whether v comes from an outbound call other than the attempt, to which the input does not apply.
func (in *interpreter) isOtherResponse(v ssa.Value) bool {
	call := in.findSourceCall(v)
	return in.attempt != nil && call != nil && call != in.attempt.Value() && in.makesOutboundCall(in.findCallee(call))
}

// join returns what a and b have in common.
func (s *Simulator) join(a, b abstractValue) abstractValue {
	if a == b {
		return a
	}
	if a.kind != b.kind || a.number != b.number {
		return propagateTaint(a, b)
	}
	joined := abstractValue{kind: a.kind, number: a.number, dependsOnInput: anyDependsOnInput(a, b)}
	if a.origin != b.origin {
		return joined
	}
	joined.origin = a.origin
	for field := a.fields; field != nil; field = field.next {
		if other, ok := b.fields.get(field.index); ok {
			joined.fields = s.setField(joined.fields, field.index, s.join(field.value, other))
		}
	}
	return joined
}
