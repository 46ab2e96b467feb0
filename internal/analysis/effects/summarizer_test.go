package effects_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p
import ("net/http"; "sync")
var once sync.Once
var permits = make(chan struct{}, 2)
func get(url string) error { _, err := http.Get(url); return err }
func withRetry(run func() error) (err error) { for range 3 { if err = run(); err == nil { break } }; return err }
`

func TestSummarize(t *testing.T) {
	const call = `sends http.Get("a")`
	for name, test := range map[string]struct {
		text     string
		expected []string
	}{
		"parameter":        {`func F(_ int, url string) { get(url) }`, []string{"sends http.Get($1)"}},
		"argument":         {`func F() { get("a"); get("b"); get("a") }`, []string{call, `sends http.Get("b")`}},
		"callback":         {`func F(run func() error) { withRetry(run) }`, []string{"calls $0 under retry"}},
		"wrapper":          {`func F() { withRetry(func() error { return get("a") }) }`, []string{call + " under retry"}},
		"goroutine":        {`func F() { go get("a") }`, []string{call + " under goroutine"}},
		"awaited":          {`func F(done chan int) { go func() { get("a"); done <- 1 }(); <-done }`, []string{call}},
		"once":             {`func F() { once.Do(func() { get("a") }) }`, []string{call + " under once"}},
		"permit":           {`func F() { permits <- struct{}{}; get("a"); <-permits; get("b") }`, []string{call + " under bulkhead", `sends http.Get("b")`}},
		"directive":        {"//reslint:protected\nfunc F() { get(\"a\") }", []string{call + " under declared protection"}},
		"closure not run":  {`func F() func() error { return func() error { return get("a") } }`, []string{}},
		"mutual recursion": {`func F(n int) { A(n) }; func A(n int) { if n > 0 { F(n - 1) }; get("a") }`, []string{call}},
		"interface": {
			`type client struct{}; func (client) send() { get("a") }; var sender interface{ send() } = client{}; func F() { sender.send() }`,
			[]string{call},
		},
	} {
		result := stagetest.Analyze(t, header+test.text)
		assert.Equal(t, test.expected, term.Map(stagetest.FindFunc(t, result, "F").Summary.Effects, (*summary.Effect).String), name)
	}
}

func TestEveryMemberOfACycleHasItsEffectSet(t *testing.T) {
	result := stagetest.Analyze(t, header+`
		func A(n int) { B(n) }
		func B(n int) { if n > 0 { C(n - 1) } else { get("a") } }
		func C(n int) { A(n) }
		func D(n int) { if n > 0 { D(n - 1) } }`)
	for name, expected := range map[string]bool{"A": true, "B": true, "C": true, "D": false} {
		assert.Equal(t, expected, stagetest.FindFunc(t, result, name).Summary.EffectSet.Has(catalog.Outbound), name)
	}
}

func TestPermitIsAcquiredForTheCaller(t *testing.T) {
	result := stagetest.Analyze(t, header+`
		func acquire() { permits <- struct{}{} }
		func release() { <-permits }
		func F() { acquire(); defer release(); get("a") }`)
	assert.Equal(t, "acquires bulkhead", stagetest.FindFunc(t, result, "acquire").Summary.String())
	assert.Equal(t, `sends http.Get("a") under bulkhead`, stagetest.FindFunc(t, result, "F").Summary.String())
}
