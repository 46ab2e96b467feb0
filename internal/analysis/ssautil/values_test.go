package ssautil_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
)

func TestFunctionNesting(t *testing.T) {
	fn := buildFunction(t, `func f(items func(func() bool)) { for range items { func() {}() } }`)
	body := fn.AnonFuncs[0]
	closure := body.AnonFuncs[0]

	assert.Same(t, fn, ssautil.FindOutermost(closure))
	assert.True(t, ssautil.Encloses(fn, closure))
	assert.False(t, ssautil.Encloses(closure, fn))
	assert.True(t, ssautil.IsRangeBody(body))
	assert.False(t, ssautil.IsRangeBody(closure))
}

func TestIsInit(t *testing.T) {
	fn := buildFunction(t, `type T struct{}; func (T) init() {}; func init() {}; func f() { T{}.init() }`)
	initializer := fn.Pkg.Func("init")
	declared := listInstructions[*ssa.Call](initializer)[0].Call.StaticCallee()
	method := listInstructions[*ssa.Call](fn)[0].Call.StaticCallee()

	assert.True(t, ssautil.IsPackageInitializer(initializer))
	assert.False(t, ssautil.IsPackageInitializer(declared))
	assert.True(t, ssautil.IsInit(initializer))
	assert.True(t, ssautil.IsInit(declared))
	assert.False(t, ssautil.IsInit(method))
}

func TestListReturnsSkipsRecoverBlock(t *testing.T) {
	fn := buildFunction(t, `func f() int { defer test(); if test() { return 1 }; return 2 }`)
	require.NotNil(t, fn.Recover)
	assert.Len(t, ssautil.ListReturns(fn), 2)
}

func TestCallAccessors(t *testing.T) {
	fn := buildFunction(t, `func f(store interface{ Get(string) (int, error) }, key string) error {
		store.Get(key)
		_, err := store.Get(key)
		go test()
		println(key)
		return err
	}`)
	calls := listInstructions[ssa.CallInstruction](fn)
	discarded, checked, spawned, builtin := calls[0], calls[1], calls[2], calls[3]

	assert.Equal(t, []ssa.Value{fn.Params[0], fn.Params[1]}, ssautil.ListArguments(checked.Common()))
	assert.Same(t, ssautil.ListReturns(fn)[0].Results[0], ssautil.FindLastResult(checked))
	assert.Nil(t, ssautil.FindLastResult(discarded))
	assert.Nil(t, ssautil.FindLastResult(spawned))
	assert.True(t, ssautil.IsUnused(discarded.Value()))
	assert.False(t, ssautil.IsUnused(checked.Value()))
	assert.Equal(t, "println", ssautil.GetBuiltinName(builtin.Common()))
	assert.Empty(t, ssautil.GetBuiltinName(spawned.Common()))
}

func TestStripConversions(t *testing.T) {
	fn := buildFunction(t, `type ID int64; func f(number int) any { return ID(int64(number)) }`)
	assert.Same(t, fn.Params[0], ssautil.StripConversions(ssautil.ListReturns(fn)[0].Results[0]))
}

func TestChannelValues(t *testing.T) {
	fn := buildFunction(t, `func f(numbers chan int) (int, int) { return <-numbers, -len(numbers) }`)
	results := ssautil.ListReturns(fn)[0].Results
	assert.True(t, ssautil.IsReceive(results[0]))
	assert.False(t, ssautil.IsReceive(results[1]))
	assert.Equal(t, "int", ssautil.FormatChannelElement(fn.Params[0]))
	assert.Empty(t, ssautil.FormatChannelElement(results[0]))
}

func TestIsVariadicArray(t *testing.T) {
	allocs := listInstructions[*ssa.Alloc](buildFunction(t, `func use([]int) {}; func f() { mark("", 1); use([]int{1}) }`))
	require.Len(t, allocs, 2)
	assert.True(t, ssautil.IsVariadicArray(allocs[0]))
	assert.False(t, ssautil.IsVariadicArray(allocs[1]))
}

func TestConstants(t *testing.T) {
	for result, expected := range map[string]struct {
		text             string
		number           float64
		isNumber, isZero bool
	}{
		`int { return 0 }`:       {isNumber: true, isZero: true},
		`float64 { return 1.5 }`: {number: 1.5, isNumber: true},
		`bool { return true }`:   {number: 1, isNumber: true},
		`bool { return false }`:  {isNumber: true, isZero: true},
		`string { return "a" }`:  {text: "a"},
		`string { return "" }`:   {isZero: true},
		`error { return nil }`:   {isZero: true},
		`bool { return test() }`: {},
	} {
		value := ssautil.ListReturns(buildFunction(t, "func f() "+result))[0].Results[0]
		number, isNumber := ssautil.GetConstantNumber(value)
		assert.InDelta(t, expected.number, number, 0, result)
		assert.Equal(t, expected.isNumber, isNumber, result)
		assert.Equal(t, expected.text, ssautil.GetConstantText(value), result)
		assert.Equal(t, expected.isZero, ssautil.IsZeroConstant(value), result)
	}
}

func TestWalkUses(t *testing.T) {
	fn := buildFunction(t, `func f(number int) int { for test() { number++ }; return number }`)
	reachesReturn := func(action ssautil.Action) bool {
		return ssautil.WalkUses(fn.Params[0], func(user ssa.Instruction, _ ssa.Value) ssautil.Action {
			if ssautil.Is[*ssa.Return](user) {
				return ssautil.Stop
			}
			return action
		})
	}
	assert.True(t, reachesReturn(ssautil.Follow))
	assert.False(t, reachesReturn(ssautil.Skip))

	visitCount := 0
	assert.False(t, ssautil.WalkUses(fn.Params[0], func(ssa.Instruction, ssa.Value) ssautil.Action {
		visitCount++
		return ssautil.Follow
	}))
	assert.Equal(t, 4, visitCount, "each def-use edge of the cycle is visited once")
}
