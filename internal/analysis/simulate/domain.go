package simulate

import (
	"go/constant"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// abstractValue is what is known about an SSA value on one path.
type abstractValue struct {
	kind summary.ValueKind
	// number is the value of a summary.IntegerValue. A boolean is 0 or 1.
	number int64
	// dependsOnInput is the taint bit: the assumed status or failure went into the value.
	dependsOnInput bool
	origin         errorOrigin
	// fields are those of a struct, of its pointee, or of the concrete value of an error.
	fields *fieldList
}

var (
	independent   = abstractValue{}
	indeterminate = newTainted(summary.Indeterminate)
	nilValue      = abstractValue{kind: summary.NilValue}
)

func newTainted(kind summary.ValueKind) abstractValue {
	return abstractValue{kind: kind, dependsOnInput: true}
}

func newInteger(number int64, dependsOnInput bool) abstractValue {
	return abstractValue{kind: summary.IntegerValue, number: number, dependsOnInput: dependsOnInput}
}

func newBoolean(isTrue, dependsOnInput bool) abstractValue {
	if isTrue {
		return newInteger(1, dependsOnInput)
	}
	return newInteger(0, dependsOnInput)
}

// hasKnownNilness reports whether v is nil, an error or a non-nil pointer.
func (v abstractValue) hasKnownNilness() bool {
	return v.kind == summary.NilValue || v.kind == summary.NonNilPointer || v.kind.IsError()
}

// isSingleton reports whether the kind of v has exactly one value: nil, or context.Canceled.
func (v abstractValue) isSingleton() bool {
	return v.kind == summary.NilValue || v.kind == summary.CanceledError
}

// mayCarryFailure reports whether v depends on the input and is not known to be nil.
func (v abstractValue) mayCarryFailure() bool { return v.dependsOnInput && v.kind != summary.NilValue }

func anyDependsOnInput(values ...abstractValue) bool {
	return slices.ContainsFunc(values, func(value abstractValue) bool { return value.dependsOnInput })
}

// propagateTaint returns the result of an unmodeled operation on operands.
func propagateTaint(operands ...abstractValue) abstractValue {
	if anyDependsOnInput(operands...) {
		return indeterminate
	}
	return independent
}

func isString(t types.Type) bool { return typesutil.IsBasic(t, types.IsString) }

func isIntegerOrBoolean(t types.Type) bool {
	return typesutil.IsBasic(t, types.IsInteger|types.IsBoolean)
}

func evaluateConstant(literal *ssa.Const) abstractValue {
	if literal.IsNil() {
		return nilValue
	}
	if text := ssautil.GetConstantText(literal); text != "" {
		return newInteger(int64(crc32.ChecksumIEEE([]byte(text))), false)
	}
	if number, ok := ssautil.GetConstantNumber(literal); ok && literal.Value.Kind() != constant.Float {
		return newInteger(int64(number), false)
	}
	return independent
}

// evaluateBinary returns x op y. The only arithmetic that it models is division, as in status / 100.
func evaluateBinary(op token.Token, x, y abstractValue) abstractValue {
	dependsOnInput := anyDependsOnInput(x, y)
	areIntegers := x.kind == summary.IntegerValue && y.kind == summary.IntegerValue
	areReferences := x.hasKnownNilness() && y.hasKnownNilness()
	// Two errors of one kind may still differ, unless the kind has one value.
	hasSingleton := x.isSingleton() || y.isSingleton()
	switch {
	case areIntegers && ssautil.IsComparison(op):
		return newBoolean(constant.Compare(constant.MakeInt64(x.number), op, constant.MakeInt64(y.number)), dependsOnInput)
	case areIntegers && op == token.QUO:
		if quotient, ok := term.Evaluate(term.Divide, float64(x.number), float64(y.number), true); ok {
			return newInteger(int64(quotient), dependsOnInput)
		}
	case areReferences && hasSingleton:
		return newBoolean((x.kind == y.kind) == (op == token.EQL), dependsOnInput)
	}
	return propagateTaint(x, y)
}

// forgetCounter drops an independent integer of type t, since the initial value of a counter would decide its exit test in every iteration.
func forgetCounter(value abstractValue, t types.Type) abstractValue {
	if mayBeCounter := value.kind == summary.IntegerValue && !typesutil.IsBasic(t, types.IsBoolean); mayBeCounter && !value.dependsOnInput {
		return independent
	}
	return value
}

// holdsError reports whether v or one of its fields is a non-nil error.
func (v abstractValue) holdsError() bool {
	for field := v.fields; field != nil; field = field.next {
		if field.value.kind.IsError() {
			return true
		}
	}
	return v.kind.IsError()
}
