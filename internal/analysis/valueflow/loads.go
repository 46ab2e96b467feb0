package valueflow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// MaxWrites bounds the writes that are read for one variable or field, apart from those that add an element.
const MaxWrites = 200

// reachability says whether a write has run before a load.
type reachability uint8

const (
	neverReaches reachability = iota
	mayReach
	mustReach
)

type reachingWrite struct {
	*Write
	reachability
}

// Load returns the value of path at the instruction load, or after all writes if that is nil.
func (e *Evaluator) Load(path AccessPath, load ssa.Instruction) *term.Term {
	value := e.evaluateInitial(path.Root)
	isGlobal := ssautil.Is[*ssa.Global](path.Root)
	var relevant []*Write
	for _, write := range e.writes[path.Root] {
		// Resolve accounts for the writes to a package-level variable in other functions.
		isVisible := !isGlobal || load != nil && write.Instr.Parent() == load.Parent()
		if isVisible && (e.linkMode == nil || !e.IsHeapWrite(path.Root, write)) && Overlaps(write.Fields, path.Fields) {
			relevant = append(relevant, write)
		}
	}
	if exceedsMaxWrites(relevant) {
		return term.Truncated
	}
	value = e.applyWrites(value, e.listReachingWrites(relevant, path, load))
	for _, field := range path.Fields {
		value = value.SelectField(field.Selector)
	}
	return value
}

func exceedsMaxWrites(writes []*Write) bool {
	count := 0
	for _, write := range writes {
		if !write.AddsElement {
			count++
		}
	}
	return count > MaxWrites
}

// listReachingWrites keeps the writes whose effect is visible at load, in execution order.
func (e *Evaluator) listReachingWrites(writes []*Write, path AccessPath, load ssa.Instruction) []reachingWrite {
	var certain, possible []reachingWrite
	for _, write := range writes {
		switch e.classifyWrite(write, path, load) {
		case mustReach:
			certain = append(certain, reachingWrite{write, mustReach})
		case mayReach:
			possible = append(possible, reachingWrite{write, mayReach})
		}
	}
	compareOrder := func(a, b reachingWrite) int { return e.source.CompareInstructions(a.Instr, b.Instr) }
	slices.SortStableFunc(certain, compareOrder)
	// The last certain store to the whole location kills the writes before it.
	for i, store := range slices.Backward(certain) {
		if store.Value != nil && !store.AddsElement && len(store.Fields) <= len(path.Fields) {
			certain = certain[i:]
			possible = slices.DeleteFunc(possible, func(other reachingWrite) bool { return e.isKilledBy(other.Instr, store.Instr, load) })
			break
		}
	}
	reaching := append(certain, possible...)
	slices.SortStableFunc(reaching, compareOrder)
	return reaching
}

// isKilledBy reports whether store overwrites write on every path to load.
func (e *Evaluator) isKilledBy(write, store, load ssa.Instruction) bool {
	if write.Parent() != store.Parent() {
		return ssautil.Encloses(write.Parent(), store.Parent())
	}
	isStoreAdjacent := load != nil && load.Block() == store.Block()
	return isStoreAdjacent || !e.source.Graph.Dominates(store, write)
}

// classifyWrite reports whether write reaches load, which reads path.
func (e *Evaluator) classifyWrite(write *Write, path AccessPath, load ssa.Instruction) reachability {
	graph, writer := e.source.Graph, write.Instr.Parent()
	if load == nil {
		definition, isDefinedHere := path.Root.(ssa.Instruction)
		isInitializer := isDefinedHere && definition.Block() == write.Instr.Block()
		if path.Root.Parent() == writer && (isInitializer || graph.IsOnMainPath(write.Instr)) {
			return mustReach
		}
		return mayReach
	}
	point := e.source.LiftTo(writer, load)
	if point == nil {
		// The write is in a closure, which may run at any time after it is created.
		if closure := e.source.LiftTo(load.Parent(), write.Instr); closure == nil || graph.Precedes(closure, load) {
			return mayReach
		}
		return neverReaches
	}
	isLoadInClosure := point != load
	// p := s.client; s.client.Timeout = d: p aliases the later write.
	writesPointee := path.IsIndirect && isPointerLoad(load) && len(write.Fields) > len(path.Fields)
	switch {
	case graph.Dominates(write.Instr, point):
		return mustReach
	case isLoadInClosure, writesPointee, graph.Precedes(write.Instr, point):
		return mayReach
	}
	return neverReaches
}

func isPointerLoad(instr ssa.Instruction) bool {
	value, ok := instr.(ssa.Value)
	return ok && typesutil.IsPointer(value.Type())
}

// applyWrites returns value after writes. A write that only may reach is a weak update.
func (e *Evaluator) applyWrites(value *term.Term, writes []reachingWrite) *term.Term {
	for len(writes) > 0 {
		write := writes[0]
		// A table is filled by a run of writes. Applying them together keeps that linear.
		count := 1
		for write.AddsElement && count < len(writes) && writes[count].AddsElement && slices.Equal(writes[count].Fields, write.Fields) {
			count++
		}
		value = updateField(value, write.Fields, func(old *term.Term) *term.Term {
			if write.AddsElement {
				return e.addElements(old, writes[:count])
			}
			return e.applyWrite(old, write)
		})
		writes = writes[count:]
	}
	return value
}

func (e *Evaluator) applyWrite(old *term.Term, write reachingWrite) *term.Term {
	var written *term.Term
	if write.Value == nil {
		written = e.evaluateArgumentAfterCall(write.Instr.(ssa.CallInstruction), write.ArgIndex, old)
	} else {
		written = e.EvaluateOperand(write.Value, write.Instr, 1)
	}
	if write.reachability == mustReach || written.Op == term.OpUpdate && appliesEachOption(write.Instr) {
		return written
	}
	return term.Join(old, written)
}

// appliesEachOption reports whether instr calls the current element of a slice parameter. The OpUpdate of that
// call stands for the whole loop, including one with no iteration, so a passed option replaces a default.
func appliesEachOption(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	load, ok := call.Call.Value.(*ssa.UnOp)
	if !ok {
		return false
	}
	element, ok := load.X.(*ssa.IndexAddr)
	return ok && ssautil.Is[*ssa.Parameter](element.X) && !ssautil.Is[*ssa.Const](element.Index)
}

// updateField returns value with update applied to the part at the end of fields.
func updateField(value *term.Term, fields []*FieldRef, update func(*term.Term) *term.Term) *term.Term {
	if len(fields) == 0 {
		return update(value)
	}
	field := fields[0]
	inner := updateField(value.SelectField(field.Selector), fields[1:], update)
	return value.WithField(term.Field{Name: field.Name, Key: field.Key, Value: inner})
}

func (e *Evaluator) addElements(collection *term.Term, writes []reachingWrite) *term.Term {
	elements := term.Map(writes, func(write reachingWrite) *term.Term { return e.EvaluateOperand(write.Value, write.Instr, 1) })
	members := append([]*term.Term{collection}, elements...)
	if collection.Op != term.OpList && collection.Op != term.OpZero {
		return term.Join(members...)
	}
	grown := term.NewList(members).WithFlags(collection.Flags & term.Partial)
	for _, field := range collection.Fields {
		grown = grown.WithField(field)
	}
	// A map of headers shows its idempotency key as a field.
	for i, write := range writes {
		update, ok := write.Instr.(*ssa.MapUpdate)
		if !ok {
			continue
		}
		if key := e.Evaluate(update.Key); key.Op != term.OpText {
			grown = grown.WithFlags(term.Partial)
		} else if catalog.IsIdempotencyKey(key.Text) {
			grown = grown.WithField(term.Field{Name: key.Text, Value: elements[i]})
		}
	}
	return grown
}

// evaluateArgumentAfterCall returns what call makes of old, whose address is its argument at index.
func (e *Evaluator) evaluateArgumentAfterCall(call ssa.CallInstruction, index int, old *term.Term) *term.Term {
	symbol := e.callees.FindCallee(call.Common())
	switch {
	case symbol == nil:
		return e.Terms.Update(old, e.Evaluate(call.Common().Value), index)
	case symbol.Spec != nil:
		return e.NewLibraryCall(symbol, e.evaluateArgumentsWith(call, index, old), e.source.GetSite(call))
	case symbol.Body == nil:
		return old.Havoc()
	}
	postState := e.ComputeParamPostState(symbol.Body, index)
	if postState == nil {
		return old
	}
	substitution := e.Terms.NewSubstitution(symbol.Body.Summary.Owner, e.evaluateArgumentsWith(call, index, old), nil)
	return substitution.AttributeTo(e.source.GetSite(call), symbol.Body.Ref).Apply(postState)
}
