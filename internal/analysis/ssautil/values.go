// Package ssautil answers structural questions about go/ssa functions: instruction order, dominance,
// reachability, natural loops, branch conditions and def-use walks.
//
// It uses only the documented structure of go/ssa, never its debug labels. Loops are natural loops,
// so an irreducible cycle made with goto is not one.
package ssautil

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Encloses reports whether inner is outer or a closure in it.
func Encloses(outer, inner *ssa.Function) bool {
	for ; inner != nil; inner = inner.Parent() {
		if inner == outer {
			return true
		}
	}
	return false
}

// FindOutermost returns the declared function that contains fn, or fn itself.
func FindOutermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// IsPackageInitializer reports whether fn is the synthetic function that initializes package-level variables.
func IsPackageInitializer(fn *ssa.Function) bool { return fn.Pkg != nil && fn == fn.Pkg.Func("init") }

// IsInit reports whether fn is the package initializer or a declared init function.
func IsInit(fn *ssa.Function) bool {
	isDeclaredInit := fn.Object() != nil && fn.Object().Name() == "init" && fn.Signature.Recv() == nil
	return isDeclaredInit || IsPackageInitializer(fn)
}

// IsRangeBody reports whether fn is the body of a range-over-func loop.
func IsRangeBody(fn *ssa.Function) bool {
	_, ok := fn.Syntax().(*ast.RangeStmt)
	return ok
}

// Instructions yields the instructions of fn, without those of its closures.
func Instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}

// GetTerminator returns the last instruction of block.
func GetTerminator(block *ssa.BasicBlock) ssa.Instruction { return block.Instrs[len(block.Instrs)-1] }

// ListReturns lists the returns of fn, without the one after a recovered panic.
func ListReturns(fn *ssa.Function) []*ssa.Return {
	var returns []*ssa.Return
	for _, block := range fn.Blocks {
		if ret, ok := GetTerminator(block).(*ssa.Return); ok && block != fn.Recover {
			returns = append(returns, ret)
		}
	}
	return returns
}

// ListReferrers lists the instructions that use v.
func ListReferrers(v ssa.Value) []ssa.Instruction {
	if referrers := v.Referrers(); referrers != nil {
		return *referrers
	}
	return nil
}

// IsUnused reports whether v is nil or has no referrer.
func IsUnused(v ssa.Value) bool { return v == nil || len(ListReferrers(v)) == 0 }

// Is reports whether node, a value or an instruction, is a T.
func Is[T any](node any) bool {
	_, ok := node.(T)
	return ok
}

// StripConversions returns the operand of a chain of conversions.
func StripConversions(v ssa.Value) ssa.Value {
	for {
		switch conversion := v.(type) {
		case *ssa.MakeInterface:
			v = conversion.X
		case *ssa.ChangeInterface:
			v = conversion.X
		case *ssa.ChangeType:
			v = conversion.X
		case *ssa.Convert:
			v = conversion.X
		default:
			return v
		}
	}
}

// ListArguments lists the arguments of call, the receiver first.
func ListArguments(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return call.Args
}

// GetBuiltinName returns the name of the built-in function that call calls, or "".
func GetBuiltinName(call *ssa.CallCommon) string {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// FindLastResult returns the value that holds the last result of call, or nil if it is discarded.
func FindLastResult(call ssa.CallInstruction) ssa.Value {
	value := call.Value()
	if value == nil {
		return nil
	}
	tuple, ok := value.Type().(*types.Tuple)
	if !ok {
		return value
	}
	for _, user := range ListReferrers(value) {
		if extract, ok := user.(*ssa.Extract); ok && extract.Index == tuple.Len()-1 {
			return extract
		}
	}
	return nil
}

// IsReceive reports whether v is a channel receive or a select.
func IsReceive(v ssa.Value) bool {
	receive, isUnary := v.(*ssa.UnOp)
	return Is[*ssa.Select](v) || isUnary && receive.Op == token.ARROW
}

// IsVariadicArray reports whether alloc is the array behind the variadic argument of a call.
func IsVariadicArray(alloc *ssa.Alloc) bool {
	isVariadicArgument := func(slice *ssa.Slice) bool {
		return slices.ContainsFunc(ListReferrers(slice), func(user ssa.Instruction) bool {
			call, ok := user.(ssa.CallInstruction)
			if !ok || !call.Common().Signature().Variadic() {
				return false
			}
			args := call.Common().Args
			return args[len(args)-1] == slice
		})
	}
	return slices.ContainsFunc(ListReferrers(alloc), func(user ssa.Instruction) bool {
		slice, ok := user.(*ssa.Slice)
		return ok && isVariadicArgument(slice)
	})
}

// GetConstantText returns the value of a string constant, or "" for any other value.
func GetConstantText(v ssa.Value) string {
	literal, ok := v.(*ssa.Const)
	if !ok || literal.Value == nil || literal.Value.Kind() != constant.String {
		return ""
	}
	return constant.StringVal(literal.Value)
}

// GetConstantNumber returns the value of a numeric constant. A boolean is 0 or 1.
func GetConstantNumber(v ssa.Value) (number float64, ok bool) {
	literal, isConstant := v.(*ssa.Const)
	if !isConstant || literal.Value == nil {
		return 0, false
	}
	switch literal.Value.Kind() {
	case constant.Bool:
		if constant.BoolVal(literal.Value) {
			return 1, true
		}
		return 0, true
	case constant.Int, constant.Float:
		number, _ = constant.Float64Val(literal.Value)
		return number, true
	}
	return 0, false
}

// IsZeroConstant reports whether v is the zero value of its type.
func IsZeroConstant(v ssa.Value) bool {
	literal, ok := v.(*ssa.Const)
	if !ok {
		return false
	}
	if number, isNumber := GetConstantNumber(literal); isNumber {
		return number == 0
	}
	return literal.Value == nil || literal.Value.Kind() == constant.String && GetConstantText(literal) == ""
}

// FormatChannelElement returns the element type of channel as text, or "" if it is no channel.
func FormatChannelElement(channel ssa.Value) string {
	if typed, ok := channel.Type().Underlying().(*types.Chan); ok {
		return typed.Elem().String()
	}
	return ""
}

// ListSliceElements lists the elements of slice in order, if it is nil or the variadic argument that a call writes out.
func ListSliceElements(slice ssa.Value) (elements []ssa.Value, ok bool) {
	whole, isSlice := slice.(*ssa.Slice)
	if !isSlice {
		return nil, Is[*ssa.Const](slice)
	}
	array, isAlloc := whole.X.(*ssa.Alloc)
	if !isAlloc {
		return nil, false
	}
	for _, user := range ListReferrers(array) {
		if element, isElement := user.(*ssa.IndexAddr); isElement {
			for _, use := range ListReferrers(element) {
				if store, isStore := use.(*ssa.Store); isStore {
					elements = append(elements, store.Val)
				}
			}
		}
	}
	return elements, true
}
