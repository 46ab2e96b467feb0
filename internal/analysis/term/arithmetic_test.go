package term_test

import (
	"go/token"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
)

const sampleCount = 500

// drawInteger returns a non-zero integer of either sign with at most maxBits bits. Every bit length is equally likely.
func drawInteger(random *rand.Rand, maxBits int) int64 {
	magnitude := 1 + random.Int64N(1<<random.IntN(maxBits))
	if random.IntN(2) == 0 {
		return -magnitude
	}
	return magnitude
}

func TestEvaluateMatchesIntegerArithmetic(t *testing.T) {
	// The bit lengths keep each result within the integers that a float64 holds exactly.
	for name, test := range map[string]struct {
		operator term.Operator
		maxBits  int
		compute  func(x, y int64) int64
	}{
		"add":       {term.Add, 52, func(x, y int64) int64 { return x + y }},
		"subtract":  {term.Subtract, 52, func(x, y int64) int64 { return x - y }},
		"multiply":  {term.Multiply, 26, func(x, y int64) int64 { return x * y }},
		"divide":    {term.Divide, 53, func(x, y int64) int64 { return x / y }},
		"remainder": {term.Operator(token.REM), 53, func(x, y int64) int64 { return x % y }},
		"and":       {term.Operator(token.AND), 52, func(x, y int64) int64 { return x & y }},
		"or":        {term.Operator(token.OR), 52, func(x, y int64) int64 { return x | y }},
		"xor":       {term.Operator(token.XOR), 52, func(x, y int64) int64 { return x ^ y }},
		"and not":   {term.Operator(token.AND_NOT), 52, func(x, y int64) int64 { return x &^ y }},
		"min":       {term.Min, 53, func(x, y int64) int64 { return min(x, y) }},
		"max":       {term.Max, 53, func(x, y int64) int64 { return max(x, y) }},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for range sampleCount {
				x, y := drawInteger(random, test.maxBits), drawInteger(random, test.maxBits)
				actual, ok := term.Evaluate(test.operator, float64(x), float64(y), true)
				require.True(t, ok, "x=%d y=%d", x, y)
				require.Zero(t, actual-float64(test.compute(x, y)), "x=%d y=%d actual=%v", x, y, actual)
			}
		})
	}
}

func TestEvaluateMatchesShifts(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range sampleCount {
		x, leftCount, rightCount := drawInteger(random, 30), random.IntN(30), random.IntN(100)
		left, isLeftDefined := term.Evaluate(term.Operator(token.SHL), float64(x), float64(leftCount), true)
		right, isRightDefined := term.Evaluate(term.Operator(token.SHR), float64(x), float64(rightCount), true)
		require.True(t, isLeftDefined && isRightDefined)
		require.Equal(t, x<<leftCount, int64(left), "%d << %d", x, leftCount)
		require.Equal(t, x>>rightCount, int64(right), "%d >> %d", x, rightCount)
	}
}

func TestEvaluateMatchesFloatArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range sampleCount {
		x, y := math.Ldexp(random.NormFloat64(), random.IntN(80)-40), math.Ldexp(random.NormFloat64(), random.IntN(80)-40)
		for operator, expected := range map[term.Operator]float64{
			term.Add: x + y, term.Subtract: x - y, term.Multiply: x * y, term.Divide: x / y, term.Min: min(x, y), term.Max: max(x, y),
		} {
			actual, ok := term.Evaluate(operator, x, y, false)
			require.True(t, ok)
			require.Equal(t, math.Float64bits(expected), math.Float64bits(actual), "operator=%d x=%v y=%v", operator, x, y)
		}
	}
}

func TestEvaluateRejectsUndefinedOperations(t *testing.T) {
	for name, test := range map[string]struct {
		operator term.Operator
		x, y     float64
	}{
		"division by zero":          {term.Divide, 1, 0},
		"remainder of zero divisor": {term.Operator(token.REM), 1, 0},
		"negative shift count":      {term.Operator(token.SHL), 1, -1},
		"bit operation on fraction": {term.Operator(token.AND), 1.5, 1},
		"root of negative number":   {term.Pow, -1, 0.5},
		"infinite operand":          {term.Add, math.Inf(1), 1},
		"comparison":                {term.Operator(token.LSS), 1, 2},
	} {
		_, ok := term.Evaluate(test.operator, test.x, test.y, false)
		assert.False(t, ok, name)
	}
}

func TestNewBinaryFoldsOnlyConstants(t *testing.T) {
	seven, two := term.NewNumber(7), term.NewNumber(2)
	for expected, actual := range map[string]*term.Term{
		"3":          term.NewBinary(term.Divide, seven, two, true),
		"3.5":        term.NewBinary(term.Divide, seven, two, false),
		"49":         term.NewBinary(term.Pow, seven, two, false),
		"?":          term.NewBinary(term.Divide, seven, term.NewNumber(0), true),
		`"ab"`:       term.NewBinary(term.Add, term.NewText("a"), term.NewText("b"), false),
		"($0 + 1)":   term.NewSum(newParam(0), 1),
		"min($0, 2)": term.NewBinary(term.Min, newParam(0), two, true),
	} {
		assert.Equal(t, expected, actual.String())
	}
}

func TestNewBinaryKeepsDefinitionOfEitherOperand(t *testing.T) {
	site := &ref.Site{}
	defined, undefined := term.New(term.Term{Op: term.OpNumber, Number: 3, Definition: site}), term.NewNumber(2)
	assert.Same(t, site, term.NewBinary(term.Multiply, defined, undefined, true).Definition)
	assert.Same(t, site, term.NewBinary(term.Multiply, undefined, defined, true).Definition)
}

func TestRebuildKeepsIntegerDivision(t *testing.T) {
	half := term.NewBinary(term.Divide, newParam(0), term.NewNumber(2), true)
	assert.Equal(t, "3", half.Rebuild([]*term.Term{term.NewNumber(7), term.NewNumber(2)}).String())
}
