package model_test

import (
	"bytes"
	"encoding/gob"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

const library = httpHeader + `
var Shared = &http.Client{Timeout: 5}
type Client struct{ inner *http.Client }
func New() *Client { return &Client{inner: &http.Client{Timeout: 9}} }
func (c *Client) Get(path string) { c.inner.Get("https://example.com" + path) }
func SetTimeout(c *http.Client) { c.Timeout = 7 }
func Retry(run func() error) { for range 3 { if run() == nil { break } } }
func Create(url string) error { return post(url) }
func post(url string) error { _, err := http.Post(url, "", nil); return err }
`

func TestPrintedFacts(t *testing.T) {
	result := stagetest.Analyze(t, library)
	pass := result.Code.Source.Pass
	printed := map[string]string{}
	for _, object := range pass.TypesInfo.Defs {
		var fact, decoded summary.Fact
		if object == nil || !pass.ImportObjectFact(object, &fact) {
			continue
		}
		// Drivers store facts with gob.
		var encoded bytes.Buffer
		require.NoError(t, gob.NewEncoder(&encoded).Encode(&fact))
		require.NoError(t, gob.NewDecoder(&encoded).Decode(&decoded))
		printed[object.Name()] = decoded.String()
		for _, root := range decoded.Funcs[0].ListTerms() {
			refersToCode := func(part *term.Term) bool {
				return part.Site != nil || part.Func != nil || part.Var != nil || part.Type != nil
			}
			assert.False(t, root.Contains(refersToCode), "the fact on %s refers to its package's code", object.Name())
		}
	}
	assert.Equal(t, map[string]string{
		"Shared":     "returns http.Client{Timeout: 5}",
		"New":        "returns {inner: http.Client{Timeout: 9}}",
		"Get":        `sends http.Client.Get($0.inner, ("https://example.com" + $1))`,
		"SetTimeout": "sets $0 to $0{Timeout: 7}",
		"Retry":      "calls $0 under retry",
		"Create":     `returns error(http.Post($0, "", nil)); sends http.Post($0, "", nil)`,
	}, printed)
}

func TestImporterInstantiatesFacts(t *testing.T) {
	module := stagetest.NewModule()
	module.Analyze(t, "p", library)
	result := module.Analyze(t, "q", `package q; import "`+stagetest.PackagePath+`"
		func F() { p.Retry(func() error { return p.Create("a") }) }
		func G() { p.New().Get("/b") }`)
	assert.Equal(t, `sends http.Post("a", "", nil) under retry`, stagetest.FindFunc(t, result, "F").Summary.String())
	assert.Equal(t, `sends http.Client.Get(http.Client{Timeout: 9}, "https://example.com/b")`, stagetest.FindFunc(t, result, "G").Summary.String())
	assert.Empty(t, result.Calls, "the package that makes a call is responsible for it")
	require.Len(t, result.RetriedCalls, 1)
	assert.Equal(t, "F", result.RetriedCalls[0].In.Name)
}
