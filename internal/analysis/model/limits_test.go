package model_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

const httpHeader = "package p\nimport \"net/http\"\n"

// repeatLine returns count lines, with # replaced by the index of each.
func repeatLine(count int, line string) string {
	var lines strings.Builder
	for index := range count {
		lines.WriteString(strings.ReplaceAll(line, "#", strconv.Itoa(index)) + "\n")
	}
	return lines.String()
}

// formatRetryLoop returns a statement that retries call, which has one error result, attempts times.
func formatRetryLoop(attempts, call string) string {
	return fmt.Sprintf("for range %s { if %s == nil { break } }", attempts, call)
}

func listLimits(result *model.Result) (limits []string) {
	for _, limit := range result.Unchecked {
		limits = append(limits, limit.In.String()+": "+limit.Detail)
	}
	return limits
}

func countUnprotectedCalls(result *model.Result) (count int) {
	for _, call := range result.Calls {
		if _, missing := call.FindLeastProtectedPath(); missing.Has(catalog.Breaker) {
			count++
		}
	}
	return count
}

func TestEveryEntryOfALongTableIsAnalyzed(t *testing.T) {
	const entryCount = 250
	repeat := func(line string) string { return repeatLine(entryCount, line) }
	declarations := httpHeader + "type job = func(*http.Client)\ntype entry struct { name string; run job }\n" +
		repeat(`func job#(c *http.Client) { c.Get("https://example.com/#") }`)
	const run = "\nfunc Run(c *http.Client, key string, index int) "
	for shape, text := range map[string]string{
		"map":      "var jobs = map[string]job{" + repeat(`"#": job#,`) + "}" + run + "{ jobs[key](c) }",
		"slice":    "var jobs = []job{" + repeat("job#,") + "}" + run + "{ jobs[index](c) }",
		"structs":  "var jobs = []entry{" + repeat(`{"#", job#},`) + "}" + run + "{ jobs[index].run(c) }",
		"pointers": "var jobs = map[string]*entry{" + repeat(`"#": {"#", job#},`) + "}" + run + "{ jobs[key].run(c) }",
		"local":    run + "{ for _, e := range []entry{" + repeat(`{"#", job#},`) + "} { e.run(c) } }",
		"appended": run + "{ var jobs []job\n" + repeat("jobs = append(jobs, job#)") + "jobs[index](c) }",
		"switch":   "func find(key string) job { switch key {" + repeat(`case "#": return job#`) + "}; return nil }" + run + "{ find(key)(c) }",
		"assigned": "var current job\n" + repeat("func Select#() { current = job# }") + run + "{ current(c) }",
		"registered": "var jobs = map[string]job{}\nfunc add(key string, j job) { jobs[key] = j }\n" +
			"func init() {" + repeat(`add("#", job#)`) + "}" + run + "{ jobs[key](c) }",
		"interfaces": repeat("type runner# struct{}\nfunc (runner#) run(c *http.Client) { job#(c) }") +
			"var jobs = []interface{ run(*http.Client) }{" + repeat("runner#{},") + "}" + run + "{ jobs[index].run(c) }",
	} {
		t.Run(shape, func(t *testing.T) {
			result := stagetest.Analyze(t, declarations+text)
			assert.Equal(t, entryCount, countUnprotectedCalls(result))
			assert.Empty(t, listLimits(result))
		})
	}
}

func TestEveryCallOfALongFunctionIsAnalyzed(t *testing.T) {
	result := stagetest.Analyze(t, httpHeader+"func Sync(c *http.Client) {"+repeatLine(600, `c.Get("https://example.com/#")`)+"}")
	assert.Equal(t, 600, countUnprotectedCalls(result))
	assert.Empty(t, listLimits(result))
}

func TestManyHeadersKeepTheMethod(t *testing.T) {
	result := stagetest.Analyze(t, httpHeader+`func send(c *http.Client) error {
		request, _ := http.NewRequest("POST", "https://example.com", nil)
		`+repeatLine(250, `request.Header.Set("X-#", "value")`)+`_, err := c.Do(request); return err }
		func Send(c *http.Client) { `+formatRetryLoop("3", "send(c)")+" }")
	require.Len(t, result.RetriedCalls, 1)
	assert.Equal(t, "POST", result.RetriedCalls[0].Method)
	assert.Equal(t, summary.No, result.RetriedCalls[0].HasKey)
}

func TestWorstOfManyPathsIsKept(t *testing.T) {
	const send = httpHeader + `func send(c *http.Client) error { _, err := c.Get("https://example.com"); return err }` + "\n"
	short, long := formatRetryLoop("2", "send(c)"), formatRetryLoop("70", "send(c)")
	for name, text := range map[string]string{
		"from many entry points": repeatLine(50, "func A#(c *http.Client) { "+short+" }") + "func Z(c *http.Client) { " + long + " }",
		"in one function":        "func A(c *http.Client) {" + repeatLine(50, short) + long + " }",
	} {
		result := stagetest.Analyze(t, send+text)
		require.Len(t, result.Calls, 1, name)
		weakest, _ := result.Calls[0].FindLeastProtectedPath()
		assert.Equal(t, policy.NewConstant(70), policy.CountAttempts(weakest.Policies), name)
	}
}

func TestRetryIsSeenThroughALongCycle(t *testing.T) {
	const length = 150
	text := httpHeader + "func Send(c *http.Client) { " + formatRetryLoop("3", "step1(c, 0)") + ` }
		func step0(c *http.Client, n int) error {
			if n > 0 { return step1(c, n-1) }
			_, err := c.Post("https://example.com", "", nil); return err
		}`
	for index := 1; index < length; index++ {
		text += fmt.Sprintf("\nfunc step%d(c *http.Client, n int) error { return step%d(c, n) }", index, (index+1)%length)
	}
	result := stagetest.Analyze(t, text)
	require.Len(t, result.RetriedCalls, 1)
	assert.Equal(t, "POST", result.RetriedCalls[0].Method)
	assert.NotContains(t, strings.Join(listLimits(result), "\n"), "no fixed point")
}

func TestRetryIsSeenBehindManyFlags(t *testing.T) {
	// The one path that repeats the call is the last of 4,096 in depth-first order.
	const flagCount = 12
	result := stagetest.Analyze(t, httpHeader+`func Send(c *http.Client, options []bool) { for range 3 {
		_, err := c.Post("https://example.com", "", nil)
		if err == nil { return }
		`+repeatLine(flagCount, "isFinal# := false; if options[#] { isFinal# = true }")+repeatLine(flagCount, "if isFinal# { return }")+"} }")
	assert.Len(t, result.RetriedCalls, 1)
	assert.Empty(t, listLimits(result))
}

func TestManyDistinctCallsBehindAnImportedFunction(t *testing.T) {
	analyze := func(callCount int) (exporter, importer *model.Result) {
		module := stagetest.NewModule()
		exporter = module.Analyze(t, "p", httpHeader+"func Sync() error {"+
			repeatLine(callCount, `(&http.Client{Timeout: 1#}).Get("https://example.com")`)+
			`_, err := http.Post("https://example.com", "", nil); return err }`)
		return exporter, module.Analyze(t, "q", `package q; import "`+stagetest.PackagePath+`"; func Run() { `+formatRetryLoop("3", "p.Sync()")+" }")
	}
	exporter, importer := analyze(40)
	assert.Empty(t, listLimits(exporter))
	require.NotEmpty(t, importer.RetriedCalls)
	assert.Equal(t, "POST", importer.RetriedCalls[len(importer.RetriedCalls)-1].Method)

	exporter, _ = analyze(80)
	assert.Equal(t, []string{"Sync: other packages see only 64 of its distinct outbound calls"}, listLimits(exporter))
}

func TestLimitNamesTheFunction(t *testing.T) {
	for name, test := range map[string]struct{ text, expected string }{
		"calls": {
			"func F(c *http.Client) {" + repeatLine(2001, `c.Get("https://example.com")`) + "}",
			"F: it leads to more than 2000 outbound calls, or to too many variants of one",
		},
		"depth of a request": {
			`func send(c *http.Client) { r, _ := http.NewRequest("POST", "https://example.com", nil)
			` + repeatLine(40, "r = r.Clone(r.Context())") + "c.Do(r) }\nfunc F(c *http.Client) { send(c) }",
			"send: the request, client or context of an outbound call is too complex to resolve",
		},
		"writes to a function value": {
			"func F(c *http.Client, key int) { var job func(); defer func() { job() }()\n" + repeatLine(201, "if key == # { job = c.CloseIdleConnections }") + "}",
			"F: a function value that it calls is too complex to resolve",
		},
	} {
		assert.Equal(t, []string{test.expected}, listLimits(stagetest.Analyze(t, httpHeader+test.text)), name)
	}
}

func TestVariableThatIsAppendedToIsNoLimit(t *testing.T) {
	result := stagetest.Analyze(t, httpHeader+`var hooks []func()
		func Add(hook func()) { hooks = append(hooks, hook) }
		func init() { Add(func() { http.Get("https://example.com") }) }
		func Run() { for _, hook := range hooks { hook() } }`)
	assert.Equal(t, 1, countUnprotectedCalls(result))
	assert.Empty(t, listLimits(result))
}

func TestTruncatedTextIsNoLimit(t *testing.T) {
	result := stagetest.Analyze(t, httpHeader+"func F(c *http.Client, url string) {"+repeatLine(100, `url += url[#:]`)+"c.Get(url) }")
	assert.Equal(t, 1, countUnprotectedCalls(result))
	assert.Empty(t, listLimits(result))
}
