package ssautil_test

import (
	"go/constant"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
)

// buildCondition returns the nearest condition of the call mark("here") in statement.
func buildCondition(t *testing.T, statement string) ssautil.Condition {
	t.Helper()
	fn := buildFunction(t, `func f(err error, count int, name string, flag bool, first, second chan int) {`+statement+`}`)
	conditions := ssautil.ListConditions(findMarks(fn)["here"].Block())
	require.NotEmpty(t, conditions, statement)
	return conditions[0]
}

func buildIfCondition(t *testing.T, expression string) ssautil.Condition {
	t.Helper()
	return buildCondition(t, `if `+expression+` { mark("here") }`)
}

func TestListConditionsOrdersNearestFirst(t *testing.T) {
	fn := buildFunction(t, `func f(a, b, c bool) {
		if c { mark("joined") }
		if a { return }
		negated := !b
		if negated { mark("here") }
	}`)
	conditions := ssautil.ListConditions(findMarks(fn)["here"].Block())
	require.Len(t, conditions, 2)
	for i, name := range []string{"b", "a"} {
		assert.Equal(t, name, conditions[i].Test.Name())
		assert.False(t, conditions[i].IsTrue, name)
	}
}

func TestListConditionsReadsEveryDominator(t *testing.T) {
	fn := buildFunction(t, "func f() {"+strings.Repeat("if test() { return };", 200)+`mark("here") }`)
	assert.Len(t, ssautil.ListConditions(findMarks(fn)["here"].Block()), 200)
}

func TestMatchNilTest(t *testing.T) {
	for expression, expected := range map[string]bool{"err == nil": true, "nil == err": true, "err != nil": false, "!(err != nil)": true} {
		value, isNil := buildIfCondition(t, expression).MatchNilTest()
		require.NotNil(t, value, expression)
		assert.Equal(t, "err", value.Name(), expression)
		assert.Equal(t, expected, isNil, expression)
	}
	value, _ := buildIfCondition(t, "count == 0").MatchNilTest()
	assert.Nil(t, value)
}

func TestMatchUnsetTest(t *testing.T) {
	for expression, expected := range map[string]bool{
		"count == 0": true, "count <= 0": true, "count > 0": false, `name != ""`: false, "err == nil": true, "flag": false, "!flag": true,
	} {
		value, isUnset := buildIfCondition(t, expression).MatchUnsetTest()
		assert.IsType(t, &ssa.Parameter{}, value, expression)
		assert.Equal(t, expected, isUnset, expression)
	}
	value, _ := buildIfCondition(t, "count < 0").MatchUnsetTest()
	assert.IsType(t, &ssa.BinOp{}, value, "a sign test does not test count for zero")
}

func TestMatchTextEquality(t *testing.T) {
	for expression, expected := range map[string]string{
		`name == "GET"`: "GET", `"GET" == name`: "GET", `!(name != "GET")`: "GET", `name != "GET"`: "", `name < "GET"`: "", "count == 1": "",
	} {
		assert.Equal(t, expected, buildIfCondition(t, expression).MatchTextEquality(), expression)
	}
}

func TestMatchSelectCase(t *testing.T) {
	channel := buildCondition(t, `select { case <-first: test(); case <-second: mark("here") }`).MatchSelectCase()
	require.NotNil(t, channel)
	assert.Equal(t, "second", channel.Name())
	assert.Nil(t, buildCondition(t, `select { case <-first: test(); default: mark("here") }`).MatchSelectCase())
	assert.Nil(t, buildIfCondition(t, "count == 0").MatchSelectCase())
}

func TestMatchFailedTry(t *testing.T) {
	assert.IsType(t, &ssa.Call{}, buildIfCondition(t, "!test()").MatchFailedTry())
	assert.IsType(t, &ssa.Select{}, buildCondition(t, `select { case first <- 1: test(); default: mark("here") }`).MatchFailedTry())
	assert.Nil(t, buildIfCondition(t, "test()").MatchFailedTry())
	assert.Nil(t, buildCondition(t, `select { case <-first: test(); case <-second: test(); default: mark("here") }`).MatchFailedTry())
}

func TestComparisonTables(t *testing.T) {
	require.Len(t, ssautil.NegatedComparison, 6)
	x := constant.MakeInt64(1)
	for op, negated := range ssautil.NegatedComparison {
		assert.True(t, ssautil.IsComparison(op))
		for number := range int64(3) {
			y := constant.MakeInt64(number)
			expected := constant.Compare(x, op, y)
			assert.Equal(t, !expected, constant.Compare(x, negated, y), "negation of %v %v %v", x, op, y)
			assert.Equal(t, expected, constant.Compare(y, ssautil.MirroredComparison[op], x), "mirror of %v %v %v", x, op, y)
		}
	}
}
