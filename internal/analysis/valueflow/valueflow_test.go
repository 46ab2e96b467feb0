package valueflow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/term"
)

const declarations = `
type config struct{ limit, other int }
`

// valueTest gives declarations that include the function f, and the expected term of the first result of f.
type valueTest struct{ source, expected string }

func runValueTests(t *testing.T, isResolved bool, tests map[string]valueTest) {
	t.Helper()
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			analyzed := stagetest.Analyze(t, "package p; "+test.source+declarations)
			result := analyzed.Code.Values.ComputeResults(stagetest.FindFunc(t, analyzed, "f"))[0]
			if isResolved {
				result = analyzed.Code.Values.Resolve(result)
			}
			assert.ElementsMatch(t, strings.Split(test.expected, " | "), term.Map(result.Alternatives(), (*term.Term).String))
		})
	}
}

func TestEvaluateExpressions(t *testing.T) {
	runValueTests(t, false, map[string]valueTest{
		"integer division":   {`func half(n int) int { return n / 2 }; func f() int { return half(7) }`, "3"},
		"float division":     {`func half(n float64) float64 { return n / 2 }; func f() float64 { return half(7) }`, "3.5"},
		"truncation":         {`func f() int { x := 3.9; return int(x) }`, "3"},
		"negation":           {`func f(n int) int { return -n }`, "(0 - $0)"},
		"symbolic min":       {`func f(n int) int { return min(n, 5) }`, "min($0, 5)"},
		"instantiated clamp": {`func clamp(n int) int { return max(1, min(n, 5)) }; func f() int { return clamp(9) }`, "5"},
		"branches":           {`func f(b bool) int { n := 1; if b { n = 2 }; return n }`, "1 | 2"},
		"append":             {`func f(n int) []int { return append([]int{1}, n) }`, "[1, $0]"},
		"function value":     {`func call(g func(int) int) int { return g(2) }; func f() int { return call(func(n int) int { return n * 4 }) }`, "8"},
		"result beside error": {
			`func f(err error) (int, error) { if err != nil { return 0, err }; return 4, nil }`, "4",
		},
	})
}

func TestLoadAppliesReachingWrites(t *testing.T) {
	runValueTests(t, false, map[string]valueTest{
		"strong update":    {`func f() int { c := &config{limit: 1}; c.limit = 2; return c.limit }`, "2"},
		"weak update":      {`func f(b bool) int { c := &config{limit: 1}; if b { c.limit = 2 }; return c.limit }`, "1 | 2"},
		"later write":      {`func f() int { c := &config{limit: 1}; n := c.limit; c.limit = 2; return n }`, "1"},
		"other field":      {`func f() int { c := &config{limit: 1}; c.other = 2; return c.limit }`, "1"},
		"write in closure": {`func f() int { n := 1; func() { n = 2 }(); return n }`, "1 | 2"},
		"write in callee":  {`func set(c *config) { c.limit = 2 }; func f() int { c := &config{limit: 1}; set(c); return c.limit }`, "2"},
		"decoder": {
			`import "encoding/json"; func f(data []byte) int { c := config{limit: 1}; json.Unmarshal(data, &c); return c.limit }`, "1 | ?",
		},
	})
}

func TestResolveJoinsArgumentsAndStores(t *testing.T) {
	runValueTests(t, true, map[string]valueTest{
		"arguments":         {`func f(n int) int { return n }; func G() { f(1); f(2) }`, "1 | 2"},
		"function as value": {`func f(n int) int { return n }; func G() func(int) int { f(1); return f }`, "1 | ?"},
		"no caller":         {`func f(n int) int { return n }`, "?"},
		"private variable":  {`var limit = 1; func Set() { limit = 2 }; func f() int { return limit }`, "1 | 2"},
		"exported variable": {`var Limit = 1; func f() int { return Limit }`, "1 | ?"},
		"private field":     {`func New() *config { return &config{limit: 3} }; func f(c *config) int { return c.limit }`, "3"},
	})
}

func TestParseErrorIsDroppedUnlessReported(t *testing.T) {
	for body, expected := range map[string]bool{
		`n, _ := strconv.Atoi(s); return n, nil`:                                     true,
		`n, err := strconv.Atoi(s); if err != nil { log.Print(err) }; return n, nil`: true,
		`n, err := strconv.Atoi(s); if err != nil { log.Fatal(err) }; return n, nil`: false,
		`n, err := strconv.Atoi(s); if err != nil { return 0, err }; return n, nil`:  false,
	} {
		analyzed := stagetest.Analyze(t, `package p; import ("log"; "strconv"); var _ = log.Print; func f(s string) (int, error) {`+body+`}`)
		assert.Equal(t, expected, analyzed.Code.Values.ComputeResults(stagetest.FindFunc(t, analyzed, "f"))[0].Is(term.ErrorDropped), body)
	}
}

func TestComputeParamPostState(t *testing.T) {
	analyzed := stagetest.Analyze(t, `package p; func f(written, read *config) { written.limit = read.other }`+declarations)
	fn := stagetest.FindFunc(t, analyzed, "f")
	assert.Equal(t, "$0{limit: $1.other}", analyzed.Code.Values.ComputeParamPostState(fn, 0).String())
	assert.Nil(t, analyzed.Code.Values.ComputeParamPostState(fn, 1))
}
