package request_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p
import ("context"; "fmt"; "io"; "net/http"; "time")
var _, _ = fmt.Sprintf, time.Second
var stored context.Context
func F(c *http.Client, parent context.Context, given *http.Request, body io.Reader, text string) {
`

// analyzeCall returns the one outbound call of a function with the given body.
func analyzeCall(t *testing.T, body string) (*request.Reader, *summary.Effect) {
	t.Helper()
	result := stagetest.Analyze(t, header+body+"}")
	effects := stagetest.FindFunc(t, result, "F").Summary.Effects
	require.Len(t, effects, 1, body)
	return result.Code.Requests, effects[0]
}

func TestGetRequest(t *testing.T) {
	type parts struct {
		method                string
		hasBody, isUnresolved bool
	}
	for body, expected := range map[string]parts{
		`c.Get(text)`:            {"GET", false, false},
		`c.Post(text, "", body)`: {"POST", true, false},
		`c.Do(given)`:            {"", false, true},
		`r, _ := http.NewRequest("patch", text, http.NoBody); c.Do(r)`:         {"PATCH", false, false},
		`r, _ := http.NewRequest(text, text, body); c.Do(r)`:                   {"", true, false},
		`r, _ := http.NewRequest("GET", text, nil); r.Method = "PUT"; c.Do(r)`: {"PUT", false, false},
	} {
		reader, effect := analyzeCall(t, body)
		sent := reader.GetRequest(effect.Call)
		assert.Equal(t, expected, parts{sent.Method, sent.Body != nil, sent.Unresolved != nil}, body)
	}
}

func TestClassifyURL(t *testing.T) {
	type class struct{ isLoopback, isProbe bool }
	for url, expected := range map[string]class{
		`text`:                          {},
		`"http://localhost:80/" + text`: {isLoopback: true},
		`fmt.Sprintf("http://127.0.0.1:%s/orders", text)`: {isLoopback: true},
		`"http://localhost.example.com/"`:                 {},
		`text + "/healthz"`:                               {isProbe: true},
		`"https://example.com/healthz/" + text`:           {},
	} {
		reader, effect := analyzeCall(t, "c.Get("+url+")")
		assert.Equal(t, expected, class{reader.IsLoopback(effect.Call), reader.IsProbe(effect)}, url)
	}
}

func TestComputeCallContext(t *testing.T) {
	type chain struct {
		deadlines                          []string
		isRootedAtBackground, isIncomplete bool
	}
	for derivation, expected := range map[string]chain{
		`ctx := parent`:                                             {},
		`ctx := context.Background()`:                               {isRootedAtBackground: true},
		`ctx := context.WithoutCancel(parent)`:                      {isRootedAtBackground: true},
		`ctx := stored`:                                             {isIncomplete: true},
		`ctx := context.TODO(); if text == "" { ctx = parent }`:     {},
		`ctx, _ := context.WithDeadline(parent, time.Now().Add(7))`: {deadlines: []string{"7"}},
		`ctx, _ := context.WithTimeout(parent, 9); ctx, _ = context.WithTimeout(ctx, 4)`: {deadlines: []string{"4", "9"}},
	} {
		reader, effect := analyzeCall(t, derivation+`; r, _ := http.NewRequestWithContext(ctx, "GET", text, nil); c.Do(r)`)
		computed := reader.ComputeCallContext(effect.Call)
		actual := chain{nil, computed.IsRootedAtBackground, computed.IsIncomplete}
		for _, deadline := range computed.Deadlines {
			actual.deadlines = append(actual.deadlines, request.GetDeadlineDuration(deadline).String())
		}
		assert.Equal(t, expected, actual, derivation)
	}
}

func TestFindIdempotencyKey(t *testing.T) {
	for edit, expected := range map[string]string{
		`r.Header.Set("Accept", text)`:                                       "",
		`r.Header.Set("Idempotency-Key", "k")`:                               `"k"`,
		`r.Header.Add("idempotency-key", "k"); r.Header.Set("Accept", text)`: `"k"`,
		`r.Header.Set(text, "k")`:                                            "?",
	} {
		reader, effect := analyzeCall(t, `r, _ := http.NewRequest("POST", text, nil); `+edit+"; c.Do(r)")
		actual := ""
		if key := reader.FindIdempotencyKey(effect.Call); key != nil {
			actual = key.String()
		}
		assert.Equal(t, expected, actual, edit)
	}
}

func TestReadOptions(t *testing.T) {
	for construction, expected := range map[string]string{
		`c = &http.Client{Timeout: 1}; c.Timeout = 2`:                        "2",
		`c = &http.Client{}; if text == "" { c = &http.Client{Timeout: 3} }`: "(nil | 3)",
	} {
		reader, effect := analyzeCall(t, construction+"; c.Get(text)")
		options := reader.ReadOptions(reader.GetRequest(effect.Call).Client)
		assert.Equal(t, expected, options.Values[catalog.TotalTimeout].String(), construction)
	}
	reader, _ := analyzeCall(t, "c.Get(text)")
	assert.True(t, reader.ReadOptions(term.Truncated).Unresolved.IsTruncated())
}
