package escape_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/escape"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p
import "net/http"
var global *http.Client
var cache = map[string]*http.Client{}
type Adapter struct{ client *http.Client }
func newClient() *http.Client { return &http.Client{Transport: &http.Transport{}} }
func send(client *http.Client) { client.Get("https://example.com") }
`

func analyze(t *testing.T, text string) (*escape.Analyzer, *model.Result) {
	t.Helper()
	result := stagetest.Analyze(t, header+text)
	return result.Code.Escapes, result
}

func TestPerCallAllocations(t *testing.T) {
	for name, test := range map[string]struct {
		text     string
		expected escape.PerCallAllocation
	}{
		"literal":     {"func F() { send(&http.Client{Transport: &http.Transport{}}) }", escape.PerCallAllocation{}},
		"constructor": {"func F() { send(newClient()) }", escape.PerCallAllocation{Constructor: "p.newClient"}},
		"captured":    {"func F() { c := newClient(); func() { send(c) }() }", escape.PerCallAllocation{Constructor: "p.newClient"}},
		"local struct": {
			"func F() { a := &Adapter{}; a.client = newClient(); send(a.client) }",
			escape.PerCallAllocation{Constructor: "p.newClient"},
		},
		"loop at start-up": {
			"func init() { for range 3 { send(newClient()) } }",
			escape.PerCallAllocation{Constructor: "p.newClient", IsInLoop: true},
		},
		"overwritten field": {
			"func (a *Adapter) Fetch() { a.client = newClient(); send(a.client) }",
			escape.PerCallAllocation{Constructor: "p.newClient", OverwrittenField: "client"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			analyzer, _ := analyze(t, test.text)
			require.Len(t, analyzer.PerCallAllocations, 1)
			actual := *analyzer.PerCallAllocations[0]
			assert.True(t, actual.Pos.IsValid())
			actual.Range, test.expected.Kind = ref.Range{}, catalog.Pool
			assert.Equal(t, test.expected, actual)
		})
	}
}

func TestLongLivedObjects(t *testing.T) {
	// The text has a long-lived object with longLived in place of "@", and a per-call allocation with perCall.
	for name, test := range map[string]struct{ text, longLived, perCall string }{
		"package variable": {"func F() { c := newClient(); send(c); @ }", "global = c", ""},
		"map":              {"func F() { c := newClient(); send(c); @ }", `cache["a"] = c`, ""},
		"channel":          {"func F(out chan *http.Client) { c := newClient(); send(c); @ }", "out <- c", ""},
		"unanalyzed code":  {"func F(keep func(any)) { c := newClient(); send(c); @ }", "keep(c)", ""},
		"goroutine":        {"func F() { @ send(newClient()) }", "go", ""},
		"used in a loop":   {"func F() { c := newClient(); @ { send(c) } }", "for", ""},
		"unused":           {"func F() { @(newClient()) }", "_ = ", "send"},
		"start-up":         {"func @() { send(newClient()) }", "init", "F"},
		"set-up method":    {"func (a *Adapter) @() { a.client = newClient(); send(a.client) }", "Connect", "Fetch"},
		"default client":   {"func F(c *http.Client) { @ { c = newClient() }; send(c) }", "if c == nil", ""},
		"no keep-alives":   {"func F() { send(&http.Client{Transport: &http.Transport{@}}) }", "DisableKeepAlives: true", ""},
		"unmet precondition": {
			"func build(own bool) *http.Client { if own { return newClient() }; return global }\nfunc F() { send(build(@)) }", "false", "true",
		},
		"get or create": {
			"func get(key string) *http.Client { if key == \"\" { return newClient() }; c := newClient(); @; return c }\nfunc F() { send(get(\"a\")) }",
			"cache[key] = c", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			longLived, _ := analyze(t, strings.Replace(test.text, "@", test.longLived, 1))
			perCall, _ := analyze(t, strings.Replace(test.text, "@", test.perCall, 1))
			assert.Empty(t, longLived.PerCallAllocations)
			assert.NotEmpty(t, perCall.PerCallAllocations)
		})
	}
}

func TestListParamEscapes(t *testing.T) {
	analyzer, result := analyze(t, `
func F(used, returned, stored, ignored *http.Client, count int) *http.Client {
	send(used)
	global = stored
	return returned
}`)

	assert.Equal(t, []summary.ParamEscape{
		{Index: 0, State: summary.Used | summary.UsedByOutboundCall}, {Index: 1, State: summary.Returned}, {Index: 3},
	}, analyzer.ListParamEscapes(stagetest.FindFunc(t, result, "F")))
}

func TestEscapeThroughMutualRecursion(t *testing.T) {
	analyzer, result := analyze(t, `
func A() { keep(newClient(), 1) }
func B() { forward(newClient(), 1) }
func keep(c *http.Client, n int) { forward(c, n-1); global = c }
func forward(c *http.Client, n int) { send(c); if n > 0 { keep(c, n) } }`)

	assert.Empty(t, analyzer.PerCallAllocations)
	assert.Empty(t, analyzer.ListParamEscapes(stagetest.FindFunc(t, result, "forward")))
}

func TestReturnedAllocsThroughMutualRecursion(t *testing.T) {
	analyzer, result := analyze(t, `
func create(n int) *http.Client { if n > 3 { return delegate(n - 1) }; return newClient() }
func delegate(n int) *http.Client { return create(n) }`)

	for _, name := range []string{"create", "delegate"} {
		assert.Equal(t, []summary.ReturnedAlloc{{Policy: catalog.Pool}}, analyzer.ListReturnedAllocs(stagetest.FindFunc(t, result, name)), name)
	}
}

func TestIsCreatedPerCallAndLivesForOneCall(t *testing.T) {
	analyzer, result := analyze(t, `
var kept *Adapter
func Dropped() { a := &Adapter{newClient()}; send(a.client) }
func Kept() { a := &Adapter{newClient()}; send(a.client); go func() { kept = a }() }`)
	pkg := result.Code.Source

	for name, expected := range map[string]bool{"Dropped": true, "Kept": false} {
		isCreatedPerCall, livesForOneCall := false, false
		for instr := range ssautil.Instructions(stagetest.FindFunc(t, result, name).SSA) {
			isCreatedPerCall = isCreatedPerCall || analyzer.IsCreatedPerCall(pkg.GetSite(instr))
			if alloc, ok := instr.(*ssa.Alloc); ok && pkg.IsAnonymousAlloc(alloc) {
				livesForOneCall = analyzer.LivesForOneCall(result.Code.Values.Evaluate(alloc))
			}
		}
		assert.Equal(t, expected, isCreatedPerCall, name)
		assert.Equal(t, expected, livesForOneCall, name)
	}
}

func TestDependsOnParamExcludesPrivateReceiverState(t *testing.T) {
	analyzer, result := analyze(t, `
type Options struct{ Client, lazy *http.Client }
func Param(c *http.Client) *http.Client { return c }
func Global() *http.Client { return global }
func (o *Options) Public() *http.Client { return o.Client }
func (o *Options) Private() *http.Client { return o.lazy }`)

	for name, expected := range map[string]bool{"Param": true, "Global": false, "Options.Public": true, "Options.Private": false} {
		returned := ssautil.ListReturns(stagetest.FindFunc(t, result, name).SSA)[0].Results[0]
		assert.Equal(t, expected, analyzer.DependsOnParam(returned), name)
	}
}
