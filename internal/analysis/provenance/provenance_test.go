package provenance_test

import (
	"go/token"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/provenance"
	"github.com/reslint/reslint/internal/analysis/stagetest"
)

const header = `package p

import ("context"; "encoding/json"; "net/http"; "os"; "time")

var _, _, _ = context.Background, json.Unmarshal, os.Getenv

func newClient(timeout time.Duration) *http.Client { return &http.Client{Timeout: timeout} }
`

var operandPattern = regexp.MustCompile(`^[\w.]*`)

// formatSettings prints each of settings as its name and the operand at its position in source.
func formatSettings(fset *token.FileSet, source string, settings []provenance.Setting) []string {
	var lines []string
	for _, setting := range settings {
		lines = append(lines, setting.Name+": "+operandPattern.FindString(source[fset.Position(setting.Pos).Offset:]))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestTraceFindsConstants(t *testing.T) {
	for name, test := range map[string]struct {
		source   string
		expected []string
	}{
		"field":             {`var C = &http.Client{Timeout: time.Second}`, []string{"Timeout: time.Second"}},
		"argument":          {`var C = newClient(time.Minute)`, []string{"Timeout: time.Minute"}},
		"private variable":  {`var limit = time.Hour; func F() *http.Client { return newClient(limit) }`, []string{"Timeout: limit"}},
		"exported variable": {`var Limit = time.Hour; func F() *http.Client { return newClient(Limit) }`, nil},
		"zero":              {`var C = newClient(0)`, nil},
		"unit":              {`func F(n int) *http.Client { return newClient(time.Duration(n) * time.Second) }`, nil},
		"bounds":            {`func F(d time.Duration) *http.Client { return newClient(min(max(d, time.Second), time.Hour)) }`, nil},
		"bounded constant": {
			`func f(d time.Duration) *http.Client { return newClient(max(d, time.Second)) }; var C = f(time.Minute)`,
			[]string{"Timeout: time.Minute"},
		},
		"lower bound of unset field": {`
			type Options struct{ Timeout time.Duration }
			func f(o Options) *http.Client { return newClient(max(o.Timeout, time.Second)) }
			var C = f(Options{})`, nil},
		"default branch": {`
			func F(d time.Duration) *http.Client { if d == 0 { return newClient(time.Second) }; return newClient(d) }`, nil},
		"default for nil": {`
			func F(c *http.Client) *http.Client { if c == nil { c = &http.Client{Timeout: time.Second} }; return c }`, nil},
		"decoded default": {`
			func F(data []byte) *http.Client {
				config := struct{ Timeout time.Duration }{time.Second}
				json.Unmarshal(data, &config)
				return newClient(config.Timeout)
			}`, nil},
		"private field": {`
			type T struct{ timeout time.Duration }
			func New() *T { return &T{timeout: time.Second} }
			func (t *T) Client() *http.Client { return newClient(t.timeout) }`, []string{"Timeout: time.Second"}},
		"private field with setter": {`
			type T struct{ timeout time.Duration }
			func New() *T { return &T{timeout: time.Second} }
			func (t *T) Set(d time.Duration) { t.timeout = d }
			func (t *T) Client() *http.Client { return newClient(t.timeout) }`, nil},
		"context of outbound call": {`
			func F(ctx context.Context, req *http.Request) {
				ctx, cancel := context.WithTimeout(ctx, time.Second)
				defer cancel()
				http.DefaultClient.Do(req.WithContext(ctx))
			}`, []string{"context timeout: time.Second"}},
		"context of local operation": {`
			func F(ctx context.Context) { ctx, cancel := context.WithTimeout(ctx, time.Second); defer cancel(); <-ctx.Done() }`, nil},
		"health probe": {`func F() { client := &http.Client{Timeout: time.Second}; client.Get("https://bank.test/healthz") }`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			analyzed := stagetest.Analyze(t, header+test.source)
			result := analyzed.Code.Provenance
			assert.Equal(t, test.expected, formatSettings(analyzed.Code.Source.Pass.Fset, header+test.source, slices.Concat(result.Constants...)))
		})
	}
}

func TestTraceGroupsSettingsOfRetryLoop(t *testing.T) {
	result := stagetest.Analyze(t, header+`
		func F(url string) (err error) {
			for i := 0; i < 3; i++ {
				if _, err = http.Get(url); err == nil { return nil }
				time.Sleep(time.Second)
			}
			return err
		}`).Code.Provenance
	require.Len(t, result.Constants, 1)
	var names []string
	for _, setting := range result.Constants[0] {
		names = append(names, setting.Name)
	}
	assert.ElementsMatch(t, []string{"attempt limit", "delay"}, names)
}

func TestTraceFindsSizeOnlyOfSemaphoreAroundOutboundCall(t *testing.T) {
	constants := stagetest.Analyze(t, header+`
		func Send(url string) { remote <- struct{}{}; defer func() { <-remote }(); http.Get(url) }
		func Count(n *int) { local <- struct{}{}; defer func() { <-local }(); *n++ }
		var remote, local = make(chan struct{}, 8), make(chan struct{}, 4)`).Code.Provenance.Constants
	require.Len(t, constants, 1)
	assert.Equal(t, "semaphore size", constants[0][0].Name)
}

func TestTraceFindsDroppedParseErrors(t *testing.T) {
	const source = header + `
		func Configured() *http.Client { d, _ := time.ParseDuration(os.Getenv("TIMEOUT")); return newClient(d) }
		func FromHeader(h http.Header) *http.Client { d, _ := time.ParseDuration(h.Get("Timeout")); return newClient(d) }
		func Checked() (*http.Client, error) { d, err := time.ParseDuration(os.Getenv("TIMEOUT")); return newClient(d), err }`
	result := stagetest.Analyze(t, source).Code.Provenance
	require.Len(t, result.Parses, 1)
	assert.Equal(t, "Configured", result.Parses[0].In.Name)
}

func TestTraceAddsSinksToSummaries(t *testing.T) {
	analyzed := stagetest.Analyze(t, header+`func F(name string, seconds int) *http.Client { return newClient(time.Duration(seconds) * time.Second) }`)
	sinks := stagetest.FindFunc(t, analyzed, "F").Summary.Sinks
	require.Len(t, sinks, 1)
	assert.Equal(t, "($1 * 1000000000)", sinks[0].Value.String())
}

func TestTraceDoesNotUnrollRecursion(t *testing.T) {
	const source = header + `
		func f(d time.Duration) { if newClient(d) == nil { f(d * 2); f(d + time.Second) } }
		func F() { f(time.Minute) }`
	analyzed := stagetest.Analyze(t, source)
	result := analyzed.Code.Provenance
	assert.Equal(t, []string{"Timeout: time.Minute"}, formatSettings(analyzed.Code.Source.Pass.Fset, source, slices.Concat(result.Constants...)))
	assert.Len(t, stagetest.FindFunc(t, analyzed, "f").Summary.Sinks, 1)
	assert.Empty(t, analyzed.Code.Source.Limits)
}
