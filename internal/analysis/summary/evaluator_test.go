package summary_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

func newParam(owner string, index int) *term.Term {
	return term.New(term.Term{Op: term.OpParam, Name: owner, Index: index})
}

func newFunc(name string) *term.Term { return term.New(term.Term{Op: term.OpFunc, Name: name}) }

func joinNumbers(numbers ...float64) *term.Term {
	return term.Join(term.Map(numbers, term.NewNumber)...)
}

// fakeResolver resolves every parameter to argument. The function "increment" returns
// its argument plus one, and "setLimit" sets the field Limit of its argument to 5.
type fakeResolver struct{ argument *term.Term }

func (r fakeResolver) Resolve(t *term.Term) *term.Term {
	if t.Op == term.OpParam {
		return r.argument
	}
	return t
}

func (fakeResolver) EvaluateCall(function *term.Term, args []*term.Term, _ int, _ *ref.Site) *term.Term {
	if function.Name != "increment" {
		return term.Unknown
	}
	return term.NewSum(args[0], 1)
}

func (fakeResolver) EvaluatePostState(function *term.Term, args []*term.Term, index int) (*term.Term, bool) {
	return args[index].WithField(term.Field{Name: "Limit", Value: term.NewNumber(5)}), function.Name == "setLimit"
}

func newEvaluator(argument *term.Term) *summary.Evaluator {
	return &summary.Evaluator{Resolver: fakeResolver{argument}}
}

func TestEvaluateNumberReturnsLargestValue(t *testing.T) {
	evaluator, param := newEvaluator(joinNumbers(2, 9)), newParam("f", 0)
	for expected, value := range map[float64]*term.Term{
		9:  param,
		4:  term.NewBinary(term.Divide, param, term.NewNumber(2), true),
		8:  term.NewBinary(term.Subtract, term.NewNumber(10), param, true),
		5:  term.NewBinary(term.Min, param, term.NewNumber(5), true),
		20: term.NewBinary(term.Max, param, term.NewNumber(20), true),
	} {
		actual, ok := evaluator.EvaluateNumber(value)
		require.True(t, ok, value.String())
		assert.InDelta(t, expected, actual, 0, value.String())
	}
}

func TestEvaluateNumberRejectsUnknownAndUndefinedValues(t *testing.T) {
	param := newParam("f", 0)
	_, ok := newEvaluator(term.Join(term.NewNumber(1), term.Unknown)).EvaluateNumber(term.NewSum(param, 1))
	assert.False(t, ok, "unknown alternative")
	_, ok = newEvaluator(joinNumbers(0, 1)).EvaluateNumber(term.NewBinary(term.Divide, term.NewNumber(1), param, true))
	assert.False(t, ok, "division by zero")
}

func TestEvaluateTextLeavesParametersToCallers(t *testing.T) {
	evaluator := newEvaluator(term.NewText("GET"))
	_, ok := evaluator.EvaluateText(newParam("f", 0))
	assert.False(t, ok)
	text, ok := evaluator.EvaluateText(term.NewText("POST"))
	assert.True(t, ok)
	assert.Equal(t, "POST", text)
}

func TestApplyDefersUnresolvedFunctions(t *testing.T) {
	evaluator, args := newEvaluator(newFunc("increment")), []*term.Term{term.NewNumber(1)}
	result := evaluator.Apply(term.Join(newFunc("increment"), newParam("f", 0)), args, 0, nil)
	require.Equal(t, "(2 | $0(1))", result.String())
	assert.Equal(t, "2", evaluator.ResolveDeferredCall(result.Args[1]).String())
}

func TestUpdateAppliesOptions(t *testing.T) {
	config := term.Zero.WithField(term.Field{Name: "Limit", Value: term.NewNumber(3)})
	for expected, option := range map[string]*term.Term{
		"{Limit: 3}":             term.Zero,
		"{Limit: 5}":             term.NewList([]*term.Term{newFunc("setLimit")}),
		"{Limit: (3 | ?)}":       newFunc("unanalyzed"),
		"update({Limit: 3}, $0)": newParam("f", 0),
	} {
		assert.Equal(t, expected, newEvaluator(term.Unknown).Update(config, option, 0).String())
	}
}

func TestSubstitutionReplacesAndSimplifies(t *testing.T) {
	evaluator := newEvaluator(term.Unknown)
	config := term.Zero.WithField(term.Field{Name: "Limit", Value: term.NewNumber(7)})
	captured := []term.Binding{{Owner: "outer", Args: []*term.Term{term.NewText("captured")}}}
	substitution := evaluator.NewSubstitution("f", []*term.Term{config, newFunc("increment")}, captured)
	limit := newParam("f", 0).SelectField(&term.Term{Op: term.OpField, Name: "Limit"})
	for expected, value := range map[string]*term.Term{
		"3":          term.NewBinary(term.Divide, limit, term.NewNumber(2), true),
		"8":          evaluator.Apply(newParam("f", 1), []*term.Term{limit}, 0, nil),
		`"captured"`: newParam("outer", 0),
		"$0":         newParam("unrelated", 0),
		"?":          newParam("f", 2),
	} {
		assert.Equal(t, expected, substitution.Apply(value).String())
	}
}

func TestSubstitutionAttributesValuesToCall(t *testing.T) {
	call, definition := &ref.Site{Index: 1}, &ref.Site{Index: 2}
	substitution := newEvaluator(term.Unknown).NewSubstitution("f", nil, nil).AttributeTo(call, nil)

	local := substitution.Apply(term.NewUninterpretedCall("create", nil, definition))
	assert.Same(t, call, local.Site)
	assert.Same(t, definition, local.Definition)

	imported := substitution.Apply(term.NewUninterpretedCall("create", nil, nil))
	assert.Same(t, call, imported.Definition)
}

func TestBudgetBoundsNesting(t *testing.T) {
	var budget summary.Budget
	for range summary.MaxNesting {
		require.True(t, budget.Enter())
	}
	assert.False(t, budget.Enter())

	suspended := budget.Suspend()
	assert.True(t, budget.Enter(), "a memoized query has a budget of its own")
	budget.Resume(suspended)
	assert.False(t, budget.Enter())
}

func TestBudgetBoundsStepsOfOneQuery(t *testing.T) {
	var budget summary.Budget
	require.True(t, budget.Enter())
	for range summary.MaxSteps - 1 {
		require.True(t, budget.Enter())
		budget.Leave()
	}
	assert.False(t, budget.Enter())
	budget.Leave()
	assert.True(t, budget.Enter(), "the next query starts with a full budget")
}
