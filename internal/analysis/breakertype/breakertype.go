// Package breakertype recognizes hand-written circuit breakers by their structure.
//
// A struct type is a breaker if its methods increment a failure counter, reset it, store the current time, compare
// with the clock and can reject a call, and if it either runs an operation or is named as a breaker. The scan
// is flow-insensitive: it does not prove that these features form one state machine.
//
// The state must be in the type's own fields, or in a struct of counters one level below. A breaker that is built
// from closures or package-level variables is not recognized, nor is one with more than maxUnnamedFields fields
// whose name does not say that it is a breaker.
package breakertype

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// The field counts of a breaker. In a larger type, the features may be unrelated to one another.
const (
	minFields        = 2
	maxUnnamedFields = 12
)

type detector struct {
	source  *source.Package
	callees *callee.Classifier
	values  *valueflow.Evaluator
	// methods lists the methods of each type, with their closures.
	methods map[*types.TypeName][]*ssa.Function
	// isResetOnSuccess holds the fields that behave like a failure counter.
	isResetOnSuccess map[*types.Var]bool
}

// candidate is a type together with the structs in which it keeps its counters.
type candidate struct {
	fields  []*types.Var
	methods []*ssa.Function
	// counters are the failure counters among fields, and the fields that hold a struct of counters.
	counters []*types.Var
}

// Detect lists the breaker types that pkg declares, and marks them in callees.
func Detect(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator) []ref.NamedRange {
	d := &detector{source: pkg, callees: callees, values: values, methods: map[*types.TypeName][]*ssa.Function{}, isResetOnSuccess: map[*types.Var]bool{}}
	for _, fn := range pkg.Functions {
		if receiver := typesutil.FindReceiver(ssautil.FindOutermost(fn.SSA).Signature); receiver != nil && !fn.Ref.IsLowLevelClient {
			d.methods[receiver] = append(d.methods[receiver], fn.SSA)
			d.noteResets(fn.SSA)
		}
	}
	matches := slices.DeleteFunc(pkg.ListTypes(), func(declared *types.TypeName) bool { return !d.hasBreakerStructure(declared) })

	var breakers []ref.NamedRange
	for _, declared := range matches {
		// A type that holds a breaker only wraps it. Comparing with all matches makes that independent of declaration order.
		holdsMatch := slices.ContainsFunc(matches, func(other *types.TypeName) bool {
			return other != declared && holdsType(declared.Type(), other, callee.MaxFieldDepth)
		})
		if !holdsMatch {
			callees.MarkBreaker(declared)
			breakers = append(breakers, ref.NamedRange{Name: declared.Name(), Pos: declared.Pos()})
		}
	}
	return breakers
}

// holdsType reports whether t has a field of the type inner, within depth levels of nesting.
func holdsType(t types.Type, inner *types.TypeName, depth int) bool {
	return depth > 0 && slices.ContainsFunc(typesutil.ListFields(t), func(field *types.Var) bool {
		return typesutil.FindTypeName(field.Type()) == inner || holdsType(field.Type(), inner, depth-1)
	})
}

// IsThresholdField reports whether field is a numeric field of the local breaker type owner that its methods only read.
// Field may be nil.
func IsThresholdField(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator, owner types.Type, field *types.Var) bool {
	switch {
	case field == nil, field.Pkg() != pkg.Pass.Pkg, !typesutil.IsBasic(field.Type(), types.IsNumeric):
		return false
	case !callees.IsBreakerType(owner):
		return false
	case callees.IsAdapter(typesutil.FindTypeName(owner)):
		// An adapter with a built-in breaker also has numbers that configure other things.
		return false
	}
	return !slices.ContainsFunc(values.ListVariableWrites(field), func(write *valueflow.Write) bool {
		return callees.IsBreakerMethod(ssautil.FindOutermost(write.Instr.Parent()).Signature)
	})
}

func (d *detector) hasBreakerStructure(declared *types.TypeName) bool {
	fieldCount := len(typesutil.ListFields(declared.Type()))
	if fieldCount < minFields || len(d.methods[declared]) == 0 {
		return false
	}
	if fieldCount > maxUnnamedFields && !catalog.BreakerWord.MatchString(declared.Name()) {
		return false
	}
	c := d.buildCandidate(declared)
	if len(c.counters) == 0 {
		return false
	}
	names := []string{declared.Name(), d.source.Pass.Pkg.Name()}
	for _, field := range c.fields {
		names = append(names, field.Name())
	}
	identifiers := strings.Join(names, " ")
	isLoginLockout := catalog.LockOut.MatchString(identifiers)
	if isLoginLockout || d.callees.GetContainedPolicyKinds(declared.Type()).Has(catalog.Breaker) {
		return false
	}
	found := d.collectFeatures(c)
	if found&requiredFeatures != requiredFeatures {
		return false
	}
	return found&runsOperation != 0 || catalog.BreakerWord.MatchString(identifiers)
}

func (d *detector) buildCandidate(declared *types.TypeName) *candidate {
	ownFields := typesutil.ListFields(declared.Type())
	c := &candidate{fields: slices.Clone(ownFields), methods: slices.Clone(d.methods[declared])}
	for _, field := range ownFields {
		if nested := d.findCounterStruct(field.Type()); nested != nil {
			c.counters = append(c.counters, field)
			c.fields = append(c.fields, typesutil.ListFields(nested.Type())...)
			c.methods = append(c.methods, d.methods[nested]...)
		}
	}
	for _, field := range c.fields {
		if d.isFailureCounter(field) {
			c.counters = append(c.counters, field)
		}
	}
	return c
}

// findCounterStruct returns the local struct with a failure counter that t is, or that the map t has for each key, or nil.
func (d *detector) findCounterStruct(t types.Type) *types.TypeName {
	if entries, ok := t.Underlying().(*types.Map); ok {
		t = entries.Elem()
	}
	nested, fields := typesutil.FindTypeName(t), typesutil.ListFields(t)
	if nested == nil || nested.Pkg() != d.source.Pass.Pkg {
		return nil
	}
	isNumericStruct := typesutil.HasUnderlying[*types.Struct](t) && !slices.ContainsFunc(fields, func(field *types.Var) bool {
		return !typesutil.IsBasic(field.Type(), types.IsNumeric)
	})
	// Any other struct with methods is a candidate of its own.
	isPlainData := isNumericStruct || !typesutil.HasMethods(t)
	if !isPlainData || !slices.ContainsFunc(fields, d.isFailureCounter) {
		return nil
	}
	return nested
}

// isFailureCounter reports whether field is named as a failure counter, or is a number that a success resets to zero.
func (d *detector) isFailureCounter(field *types.Var) bool {
	return d.isResetOnSuccess[field] || catalog.FailureCount.MatchString(field.Name())
}

// noteResets records the integer fields, plain or atomic, that fn sets to zero after a success.
func (d *detector) noteResets(fn *ssa.Function) {
	for instr := range ssautil.Instructions(fn) {
		write, ok := d.matchWrite(instr)
		if !ok || write.isAddition || !typesutil.IsBasic(write.value.Type(), types.IsInteger) || !ssautil.IsZeroConstant(write.value) {
			continue
		}
		if field, ok := d.values.ComputeAccessPath(write.address).GetKey().(*types.Var); ok && d.followsSuccess(instr) {
			d.isResetOnSuccess[field] = true
		}
	}
}

// followsSuccess reports whether instr runs after a test for a nil error, in its function or at a call of that.
func (d *detector) followsSuccess(instr ssa.Instruction) bool {
	conditions, callers := ssautil.ListConditions(instr.Block()), d.source.GetFunc(instr.Parent()).Callers
	if slices.ContainsFunc(conditions, isSuccessCondition) {
		return true
	}
	return slices.ContainsFunc(callers, func(call ssa.CallInstruction) bool {
		if len(conditions) == 0 {
			return slices.ContainsFunc(ssautil.ListConditions(call.Block()), isSuccessCondition)
		}
		// The caller passes the outcome as a boolean.
		outcome, ok := conditions[0].Test.(*ssa.Parameter)
		return ok && d.dependsOnErrorTest(ssautil.ListArguments(call.Common())[slices.Index(outcome.Parent().Params, outcome)])
	})
}

// dependsOnErrorTest reports whether the boolean v is computed from a comparison of an error with nil.
func (d *detector) dependsOnErrorTest(v ssa.Value) bool {
	isErrorTest := func(test ssa.Value) bool {
		tested, _ := ssautil.Condition{Test: test}.MatchNilTest()
		return tested != nil && typesutil.IsError(tested.Type())
	}
	// The left operand of && or || is a branch to the φ-node, and none of its edges.
	if phi, ok := v.(*ssa.Phi); ok {
		return slices.ContainsFunc(phi.Edges, isErrorTest) || slices.ContainsFunc(phi.Block().Preds, func(predecessor *ssa.BasicBlock) bool {
			return isErrorTest(ssautil.FindEdgeCondition(predecessor, phi.Block()).Test)
		})
	}
	return isErrorTest(v)
}

// isSuccessCondition reports whether condition shows an error to be nil.
func isSuccessCondition(condition ssautil.Condition) bool {
	tested, isNil := condition.MatchNilTest()
	return isNil && typesutil.IsError(tested.Type())
}
