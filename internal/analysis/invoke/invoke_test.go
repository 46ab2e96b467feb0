package invoke_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p
import ("crypto/rand"; "net/http"; "strings")
var _, _ = rand.Text, strings.NewReader
func get(url string) { http.Get(url) }
func head(url string) { http.Head(url) }
func withRetry(run func() error) (err error) { for range 3 { if err = run(); err == nil { break } }; return err }
`

func formatEffects(effects []*summary.Effect) []string {
	return term.Map(effects, (*summary.Effect).String)
}

func TestInvoke(t *testing.T) {
	result := stagetest.Analyze(t, header)
	invoker, args := result.Code.Invoker, []*term.Term{term.NewText("a")}
	get, head := stagetest.FindFunc(t, result, "get").NewTerm(), stagetest.FindFunc(t, result, "head").NewTerm()

	expected := []string{`sends http.Get("a")`, `sends http.Head("a")`}
	assert.Equal(t, expected, formatEffects(invoker.Invoke(term.Join(get, head, term.Zero), args, nil).Effects))
	assert.Equal(t, expected, formatEffects(invoker.Invoke(term.NewList([]*term.Term{get, head}), args, nil).Effects))
	assert.Equal(t, summary.CallEffects{EffectSet: catalog.Unknown}, invoker.Invoke(term.Unknown, args, nil))
	assert.Equal(t, []string{"sends http.Get(?) under unknown executor"}, formatEffects(invoker.InvokeCallback(get, true, nil).Effects))
}

func TestDeduplicateKeepsEachProfile(t *testing.T) {
	result := stagetest.Analyze(t, header)
	invoker, get := result.Code.Invoker, stagetest.FindFunc(t, result, "get").NewTerm()
	var effects []*summary.Effect
	for _, url := range []string{"a", "a", "b", "c", "d", "e", "f", "http://localhost/"} {
		effects = append(effects, invoker.Invoke(get, []*term.Term{term.NewText(url)}, nil).Effects...)
	}
	distinct, isTruncated := invoker.Deduplicate(effects)
	assert.False(t, isTruncated)
	assert.Equal(t, []*summary.Effect{effects[0], effects[2], effects[3], effects[4], effects[7]}, distinct)
}

func TestDeduplicateDropsTheUnprotectedCallOfAProtectedCallback(t *testing.T) {
	result := stagetest.Analyze(t, header+`func F(isDisabled bool, run func() error) { if isDisabled { run() } else { withRetry(run) } }`)
	assert.Equal(t, []string{"calls $1 under retry"}, formatEffects(stagetest.FindFunc(t, result, "F").Summary.Effects))
}

func TestMarkRetried(t *testing.T) {
	const text = `func F(c *http.Client) {
		key, body := rand.Text(), strings.NewReader("a")
		_, _ = key, body
		withRetry(func() error {
			r, _ := http.NewRequest("POST", "https://example.com", %s)
			r.Header.Set("Idempotency-Key", %s)
			_, err := c.Do(r)
			return err
		})
	}`
	for _, test := range []struct {
		body, key string
		expected  summary.EffectFlags
	}{
		{`strings.NewReader("a")`, "key", 0},
		{"body", "key", summary.SharedBody},
		{"nil", "rand.Text()", summary.FreshKey},
	} {
		result := stagetest.Analyze(t, header+fmt.Sprintf(text, test.body, test.key))
		effects := stagetest.FindFunc(t, result, "F").Summary.Effects
		require.Len(t, effects, 1)
		assert.Equal(t, test.expected, effects[0].Flags&^summary.HandlesIdempotency, "body %s, key %s", test.body, test.key)
	}
}

func TestScopeIsRecordedWhereTheOperationIsPassed(t *testing.T) {
	result := stagetest.Analyze(t, header+`
		func forward(run func() error) { withRetry(run) }
		func F() { forward(func() error { get("a"); return nil }) }`)
	scopes := map[string]string{}
	for _, scope := range result.Code.ListScopes() {
		scopes[scope.Site.Func.Name] = fmt.Sprint(scope.Frames, formatEffects(scope.Inner.Effects), scope.IsDirect)
	}
	assert.Equal(t, map[string]string{"withRetry": "retry [calls $0] true", "F": `retry [sends http.Get("a")] false`}, scopes)
}
