package provenance

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// isDefaultField reports whether configuration can override a constant that is stored at address, a library's settings field.
func (s *stages) isDefaultField(address *ssa.FieldAddr) bool {
	path := s.Values.ComputeAccessPath(address)
	if isSharedLocation(path) {
		return false
	}
	if s.isOverwritten(path) || slices.ContainsFunc(path.Fields[:len(path.Fields)-1], isDecodedField) {
		return true
	}
	alloc, ok := path.Root.(*ssa.Alloc)
	return ok && s.isReplaceable(alloc, path.Fields, callee.MaxFieldDepth)
}

// isSharedLocation reports whether path is in a package-level variable or a collection, where other writes are not ordered with this one.
func isSharedLocation(path valueflow.AccessPath) bool {
	return ssautil.Is[*ssa.Global](path.Root) || path.IsIndexed
}

// isDecodedField reports whether field is a tagged field of a user's struct, which a decoder fills.
func isDecodedField(field *valueflow.FieldRef) bool { return field.HasTag && field.Key == "" }

// isOverwritten reports whether path can end up with a value that is neither a constant nor its initial value.
func (s *stages) isOverwritten(path valueflow.AccessPath) bool {
	return anyCandidate(s.Values.Load(path, nil), func(t *term.Term) bool {
		isInitialValue := t.Op == term.OpField && t.Definition == nil && t.Args[0].Op != term.OpUpdate && !t.Is(term.MayBeClobbered)
		return !isInitialValue && !t.IsFixed()
	})
}

// isReplaceable reports whether the struct alloc is a default for a nil argument, or is stored where its part
// at fields can be changed. It looks through depth enclosing structs.
func (s *stages) isReplaceable(alloc *ssa.Alloc, fields []*valueflow.FieldRef, depth int) bool {
	if s.replacesNilArgument(alloc) {
		return true
	}
	return depth > 0 && slices.ContainsFunc(listStores(alloc), func(store *ssa.Store) bool {
		target := s.Values.ComputeAccessPath(store.Addr)
		if isSharedLocation(target) {
			return false
		}
		if slices.ContainsFunc(target.Fields, isDecodedField) || s.isSetByOption(store, fields) {
			return true
		}
		holder, isLocal := target.Root.(*ssa.Alloc)
		if !isLocal {
			return false
		}
		setting := valueflow.AccessPath{Root: holder, Fields: slices.Concat(target.Fields, fields)}
		isOverwrittenCopy := len(target.Fields) == 0 && s.isOverwritten(setting)
		return isOverwrittenCopy || s.isReplaceable(holder, setting.Fields, depth-1)
	})
}

// replacesNilArgument reports whether alloc runs only when the caller passed nil for a value of its type.
func (s *stages) replacesNilArgument(alloc *ssa.Alloc) bool {
	return slices.ContainsFunc(ssautil.ListConditions(alloc.Block()), func(condition ssautil.Condition) bool {
		tested, isNil := condition.MatchNilTest()
		if !isNil || !s.escapes.DependsOnParam(tested) {
			return false
		}
		implementsTested := types.IsInterface(tested.Type()) && types.AssignableTo(alloc.Type(), tested.Type())
		return implementsTested || types.Identical(tested.Type(), alloc.Type())
	})
}

// isInDefaultBranch reports whether instr, which may be nil, runs only when the caller left a setting unset.
// It may be in a helper that is called only in such branches.
func (s *stages) isInDefaultBranch(instr ssa.Instruction) bool {
	isVisited := map[*ssa.Function]bool{}
	var isGuarded func(ssa.Instruction) bool
	isGuarded = func(instr ssa.Instruction) bool {
		// The result is a conjunction over the callers, so a function needs one visit.
		if s.isGuardedByUnsetTest(instr) || isVisited[instr.Parent()] {
			return true
		}
		isVisited[instr.Parent()] = true
		helper := s.Source.GetFunc(instr.Parent())
		return s.Source.HasOnlyStaticCallers(helper) && !slices.ContainsFunc(helper.Callers, func(call ssa.CallInstruction) bool { return !isGuarded(call) })
	}
	return instr != nil && isGuarded(instr)
}

// isGuardedByUnsetTest reports whether instr runs only when the caller passed a zero number,
// a nil function, or a nil pointer of a type that the call instr returns or takes.
func (s *stages) isGuardedByUnsetTest(instr ssa.Instruction) bool {
	return slices.ContainsFunc(ssautil.ListConditions(instr.Block()), func(condition ssautil.Condition) bool {
		tested, isUnset := condition.MatchUnsetTest()
		if !isUnset || !s.escapes.DependsOnParam(tested) {
			return false
		}
		if typesutil.IsBasic(tested.Type(), types.IsNumeric) || typesutil.IsFunc(tested.Type()) {
			return true
		}
		call, isCall := instr.(*ssa.Call)
		if !isCall || !typesutil.IsPointer(tested.Type()) {
			return false
		}
		hasTestedType := func(v ssa.Value) bool { return types.Identical(v.Type(), tested.Type()) }
		return hasTestedType(call) || slices.ContainsFunc(call.Call.Args, hasTestedType)
	})
}

// isReplacedByOption reports whether group is a call whose result is stored in a field that an option or a setter replaces.
func (s *stages) isReplacedByOption(group groupKey) bool {
	call, ok := group.(*ssa.Call)
	return ok && slices.ContainsFunc(listStores(call), func(store *ssa.Store) bool { return s.isSetByOption(store, nil) })
}

// isSetByOption reports whether original writes a field of a user's struct, and an option
// or a setter replaces that field, or its part at fields, with a parameter.
func (s *stages) isSetByOption(original *ssa.Store, fields []*valueflow.FieldRef) bool {
	target := s.Values.ComputeAccessPath(original.Addr).Fields
	if len(target) == 0 || target[len(target)-1].Key != "" {
		return false
	}
	return slices.ContainsFunc(s.Values.ListVariableWrites(target[len(target)-1].Var), func(write *valueflow.Write) bool {
		store, ok := write.Instr.(*ssa.Store)
		if !ok || store == original || !valueflow.Overlaps(write.Fields, fields) {
			return false
		}
		// Another constructor initializes another instance.
		isInitializer := ssautil.Is[*ssa.Alloc](s.Values.ComputeAccessPath(store.Addr).Root) && store.Parent().Parent() == nil
		return !isInitializer && s.Values.Evaluate(write.Value).Root().Op == term.OpParam
	})
}

// listStores lists the stores of object: of its address, its value, or an interface that holds it.
func listStores(object ssa.Value) []*ssa.Store {
	var stores []*ssa.Store
	ssautil.WalkUses(object, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		switch user := user.(type) {
		case *ssa.Store:
			if user.Val == used {
				stores = append(stores, user)
			}
		case *ssa.UnOp, *ssa.MakeInterface:
			return ssautil.Follow
		}
		return ssautil.Skip
	})
	return stores
}
