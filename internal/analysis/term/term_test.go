package term_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
)

func newParam(index int) *term.Term {
	return term.New(term.Term{Op: term.OpParam, Name: "f", Index: index})
}

func newSelector(name string) *term.Term { return &term.Term{Op: term.OpField, Name: name} }

func newObject(field string, value *term.Term) *term.Term {
	return term.Zero.WithField(term.Field{Name: field, Value: value})
}

func listNumbers(count int) []*term.Term {
	numbers := make([]*term.Term, count)
	for i := range numbers {
		numbers[i] = term.NewNumber(float64(i))
	}
	return numbers
}

// buildSharedSum returns a term with depth+1 nodes that has 2^depth leaves as a tree.
func buildSharedSum(depth int) *term.Term {
	sum := newParam(0)
	for range depth {
		sum = term.NewBinary(term.Add, sum, sum, true)
	}
	return sum
}

func TestEqualDistinguishesHashCollisions(t *testing.T) {
	path := strings.Repeat("/segment", 10)
	remote, local := term.NewText("https://bank.test"+path), term.NewText("https://localhost"+path)
	require.Equal(t, remote.Hash, local.Hash, "the test needs two texts with one hash")

	assert.False(t, term.Equal(remote, local))
	assert.False(t, term.Equal(newObject("URL", remote), newObject("URL", local)))
	assert.Len(t, term.Join(remote, local).Alternatives(), 2)

	var set term.Set
	assert.Same(t, remote, set.Intern(remote))
	assert.Same(t, local, set.Intern(local))
	assert.Same(t, remote, set.Intern(term.NewText(remote.Text)))
}

func TestIsSameValueComparesFlagsAndDefinitions(t *testing.T) {
	plain := term.NewNumber(1)
	defined := term.New(term.Term{Op: term.OpNumber, Number: 1, Definition: &ref.Site{}})
	for _, other := range []*term.Term{defined, plain.WithFlags(term.ErrorDropped)} {
		assert.True(t, term.Equal(plain, other))
		assert.False(t, plain.IsSameValue(other))
	}
	assert.True(t, plain.IsSameValue(term.NewNumber(1)))
}

func TestQueriesDoNotExpandSharedSubterms(t *testing.T) {
	sum, visitCount := buildSharedSum(term.MaxDepth), 0
	sum.Walk(func(*term.Term) { visitCount++ })
	assert.Less(t, visitCount, 1000)
	assert.True(t, term.Equal(sum, buildSharedSum(term.MaxDepth)))
}

func TestNewReturnsTruncatedPastMaxDepth(t *testing.T) {
	deepest := buildSharedSum(term.MaxDepth)
	assert.True(t, deepest.HasFreeVars)
	assert.Same(t, term.Truncated, term.NewSum(deepest, 1))
}

func TestJoinFlattensAndDeduplicates(t *testing.T) {
	one, two := term.NewNumber(1), term.NewNumber(2)
	assert.Same(t, term.Zero, term.Join())
	assert.Same(t, one, term.Join(one, term.NewNumber(1)))
	assert.Equal(t, "(1 | 2 | $0)", term.Join(term.Join(one, two), term.Join(two, newParam(0))).String())
}

func TestTruncationKeepsCallTargets(t *testing.T) {
	function := term.New(term.Term{Op: term.OpFunc, Name: "send"})
	handler := newObject("run", function)
	members := append(listNumbers(2*term.MaxItems), function, handler)
	for name, truncated := range map[string]*term.Term{"union": term.Join(members...), "list": term.NewList(members)} {
		assert.Less(t, len(truncated.Args), len(members), name)
		assert.Subset(t, truncated.Args, []*term.Term{function, handler, term.Truncated}, name)
		assert.False(t, truncated.IsFixed(), name)
	}
}

func TestListsFlattenAndSelectElements(t *testing.T) {
	list := term.NewList([]*term.Term{term.NewList(listNumbers(2)), term.Zero, newParam(0)})
	assert.Equal(t, "[0, 1, $0]", list.String())
	assert.Equal(t, "(0 | 1 | $0)", list.SelectElement().String())
}

func TestSelectField(t *testing.T) {
	config, selector := newObject("Limit", term.NewNumber(3)), newSelector("Limit")
	for name, test := range map[string]struct {
		base     *term.Term
		expected string
	}{
		"assigned":          {config, "3"},
		"reassigned":        {config.WithField(term.Field{Name: "Limit", Value: term.NewNumber(4)}), "4"},
		"unassigned":        {newObject("Other", term.NewNumber(1)), "nil"},
		"parameter":         {newParam(0), "$0.Limit"},
		"union":             {term.Join(config, newParam(1)), "(3 | $1.Limit)"},
		"list":              {term.NewList([]*term.Term{config}), "3"},
		"clobbered default": {config.Havoc(), "(3 | ?)"},
	} {
		assert.Equal(t, test.expected, test.base.SelectField(selector).String(), name)
	}
}

func TestHavocMakesUnassignedFieldsUnknown(t *testing.T) {
	field := newObject("Limit", term.NewNumber(3)).Havoc().SelectField(newSelector("Other"))
	assert.False(t, field.IsZero())
	assert.True(t, field.Is(term.MayBeClobbered))
}

func TestAlwaysContainsNeedsEveryAlternative(t *testing.T) {
	isParam := func(part *term.Term) bool { return part.Op == term.OpParam }
	partial := newObject("Key", term.Join(newParam(0), term.Zero))
	assert.True(t, partial.Contains(isParam))
	assert.False(t, partial.AlwaysContains(isParam))
	assert.True(t, newObject("Key", term.Join(newParam(0), newParam(1))).AlwaysContains(isParam))
}
