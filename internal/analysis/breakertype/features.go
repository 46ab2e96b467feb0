package breakertype

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// featureSet is a set of the things that the methods of a breaker do.
type featureSet uint8

const (
	incrementsCounter featureSet = 1 << iota
	resetsCounter
	storesTimestamp
	comparesClock
	// canReject marks a method that returns an error or a boolean.
	canReject
	// runsOperation marks an outbound call, or a call of a function parameter that returns an error.
	runsOperation

	requiredFeatures = incrementsCounter | resetsCounter | storesTimestamp | comparesClock | canReject
)

// fieldWrite is an instruction that stores value at address or, with isAddition, adds it.
type fieldWrite struct {
	instr          ssa.Instruction
	address, value ssa.Value
	isAddition     bool
}

func (d *detector) collectFeatures(c *candidate) featureSet {
	var found featureSet
	for _, method := range c.methods {
		results := method.Signature.Results()
		returnsDecision := typesutil.ReturnsError(method.Signature) || results.Len() > 0 && isBoolean(results.At(0).Type())
		if returnsDecision && method.Parent() == nil {
			found |= canReject
		}
		for instr := range ssautil.Instructions(method) {
			found |= d.classifyInstruction(c, instr)
		}
	}
	return found
}

func isBoolean(t types.Type) bool { return typesutil.IsBasic(t, types.IsBoolean) }

// matchWrite returns the store, map update or atomic operation that instr is.
func (d *detector) matchWrite(instr ssa.Instruction) (write fieldWrite, ok bool) {
	switch instr := instr.(type) {
	case *ssa.Store:
		return fieldWrite{instr: instr, address: instr.Addr, value: instr.Val}, true
	case *ssa.MapUpdate:
		return fieldWrite{instr: instr, address: instr.Map, value: instr.Value}, true
	case *ssa.Call:
		symbol, args := d.callees.FindCallee(instr.Common()), instr.Call.Args
		if symbol != nil && len(args) >= 2 && catalog.IsAtomicPackage(typesutil.GetPackagePath(symbol.Func)) {
			// The new value is the last argument, also of a compare-and-swap.
			return fieldWrite{instr, args[0], args[len(args)-1], catalog.IsAtomicAddName(symbol.Func.Name())}, true
		}
	}
	return fieldWrite{}, false
}

func (d *detector) classifyInstruction(c *candidate, instr ssa.Instruction) featureSet {
	if write, ok := d.matchWrite(instr); ok {
		return d.classifyWrite(c, write)
	}
	switch instr := instr.(type) {
	case *ssa.If:
		if d.dependsOnClock(instr.Cond) {
			return comparesClock
		}
	case *ssa.Return:
		if len(instr.Results) == 1 && isBoolean(instr.Results[0].Type()) && d.dependsOnClock(instr.Results[0]) {
			return comparesClock
		}
	case *ssa.Call:
		return d.classifyCall(c, instr)
	}
	return 0
}

func (d *detector) classifyCall(c *candidate, call *ssa.Call) featureSet {
	args := call.Call.Args
	// Deleting the entry for a key resets its counter.
	if ssautil.GetBuiltinName(call.Common()) == "delete" {
		return d.classifyWrite(c, fieldWrite{instr: call, address: args[0], value: ssa.NewConst(nil, types.Typ[types.Int])})
	}
	symbol := d.callees.FindCallee(call.Common())
	if symbol == nil {
		callsParam := ssautil.Is[*ssa.Parameter](d.values.ComputeAccessPath(call.Call.Value).Root)
		if callsParam && typesutil.ReturnsError(call.Call.Signature()) {
			return runsOperation
		}
		return 0
	}
	switch importPath := typesutil.GetPackagePath(symbol.Func); {
	case symbol.IsOutbound():
		return runsOperation
	case symbol.Spec.Is(catalog.RunsAsync) && catalog.IsTimerPackage(importPath):
		// A timer that closes the breaker replaces both the timestamp and the comparison.
		return storesTimestamp | comparesClock
	}
	return 0
}

func (d *detector) classifyWrite(c *candidate, write fieldWrite) featureSet {
	field, _ := d.values.ComputeAccessPath(write.address).GetKey().(*types.Var)
	if !slices.Contains(c.fields, field) {
		return 0
	}
	var found featureSet
	switch {
	case !slices.Contains(c.counters, field):
	case write.isAddition, isIncrement(write.value):
		found = incrementsCounter
	case ssautil.IsZeroConstant(write.value):
		found = resetsCounter
	}
	if d.dependsOnClock(write.value) && !d.isRefresh(write.instr) {
		found |= storesTimestamp
	}
	return found
}

// isIncrement reports whether value is a sum, or a slice from a call such as append.
func isIncrement(value ssa.Value) bool {
	if sum, ok := value.(*ssa.BinOp); ok {
		return sum.Op == token.ADD
	}
	return ssautil.Is[*ssa.Call](value) && typesutil.HasUnderlying[*types.Slice](value.Type())
}

// isRefresh reports whether instr runs after a success or an expiry. A time that is stored then belongs to a cache or a quota.
func (d *detector) isRefresh(instr ssa.Instruction) bool {
	conditions := ssautil.ListConditions(instr.Block())
	if len(conditions) == 0 {
		return d.followsSuccess(instr)
	}
	nearest := conditions[0]
	followsExpiry := nearest.IsTrue && d.dependsOnClock(nearest.Test)
	return followsExpiry || isSuccessCondition(nearest)
}

func (d *detector) dependsOnClock(v ssa.Value) bool {
	return d.values.AnyInBackwardSlice(v, d.isCurrentTime)
}

// isCurrentTime reports whether v reads the system clock or an injected one, or is a time.Time parameter.
func (d *detector) isCurrentTime(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Parameter:
		return typesutil.IsTime(v.Type())
	case *ssa.Call:
		symbol := d.callees.FindCallee(v.Common())
		isInjectedClock := typesutil.IsTime(v.Type()) && len(v.Call.Args) == 0
		return isInjectedClock || symbol != nil && symbol.Spec.Is(catalog.ReadsClock)
	}
	return false
}
