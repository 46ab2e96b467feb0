package simulate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
)

const preamble = `package p
import ("context"; "errors"; "fmt"; "net/http")
var _, _ = context.Canceled, fmt.Errorf
var errFailed = errors.New("failed")
var retryable map[int]bool
func checkResponse(response *http.Response) error { if response.StatusCode >= 400 { return errFailed }; return nil }
func checkStatus(name string, status int) error { if status >= 400 { return errFailed }; return nil }
`

var (
	success      = simulate.Input{Status: simulate.StatusOK}
	notFound     = simulate.Input{Status: simulate.StatusNotFound}
	failure      = simulate.Input{Status: simulate.StatusOK, Failure: summary.PlainError}
	cancellation = simulate.Input{Status: simulate.StatusOK, Failure: summary.CanceledError}
)

// analyzeFunction analyzes code, and returns its function F.
func analyzeFunction(t *testing.T, code string) (*model.Code, *source.FuncInfo) {
	t.Helper()
	result := stagetest.Analyze(t, preamble+code)
	return result.Code, stagetest.FindFunc(t, result, "F")
}

func findFirstCall(t *testing.T, fn *source.FuncInfo) *ssa.Call {
	t.Helper()
	for instr := range ssautil.Instructions(fn.SSA) {
		if call, ok := instr.(*ssa.Call); ok {
			return call
		}
	}
	require.FailNow(t, "function has no call", "name %q", fn.Ref)
	return nil
}

func TestComputeClientErrorResult(t *testing.T) {
	for name, test := range map[string]struct {
		statement string
		expected  summary.ValueKind
	}{
		"status is not read":      {`_ = r`, summary.Independent},
		"every 4xx":               {`if r.StatusCode != 200 { return fmt.Errorf("status %d", r.StatusCode) }`, summary.PlainError},
		"only 5xx":                {`if r.StatusCode >= 500 { return errFailed }`, summary.NilValue},
		"status class":            {`if r.StatusCode/100 == 4 { return errFailed }`, summary.PlainError},
		"one code":                {`if r.StatusCode == 403 { return errFailed }`, summary.PlainError},
		"404 is a result":         {`if r.StatusCode >= 400 && r.StatusCode != 404 { return errFailed }`, summary.PlainError},
		"400 contradicts 4xx":     {`if r.StatusCode > 400 { return errFailed }`, summary.Indeterminate},
		"lookup table":            {`if retryable[r.StatusCode] { return errFailed }`, summary.Indeterminate},
		"helper reads status":     {`if err := checkResponse(r); err != nil { return err }`, summary.PlainError},
		"helper receives status":  {`if err := checkStatus("", r.StatusCode); err != nil { return err }`, summary.PlainError},
		"wrapping keeps the kind": {`if r.StatusCode >= 400 { return fmt.Errorf("get: %w", context.DeadlineExceeded) }`, summary.TransientError},
	} {
		t.Run(name, func(t *testing.T) {
			code, fn := analyzeFunction(t, `func F(url string) error {
				r, err := http.Get(url)
				if err != nil { return err }
				`+test.statement+`
				return nil
			}`)
			assert.Equal(t, test.expected, code.Simulator.ComputeClientErrorResult(fn))
		})
	}
}

func TestHasStatusParam(t *testing.T) {
	result := stagetest.Analyze(t, preamble+`func F(size int) error { if size > 4096 { return errFailed }; return nil }`)
	simulator, checkStatus := result.Code.Simulator, stagetest.FindFunc(t, result, "checkStatus")

	assert.True(t, simulator.HasStatusParam(checkStatus))
	assert.False(t, simulator.HasStatusParam(stagetest.FindFunc(t, result, "F")))
	assert.Equal(t, summary.PlainError, simulator.ComputeClientErrorResult(checkStatus))
	assert.Equal(t, summary.Independent, simulator.ComputeClientErrorResult(nil))
}

func TestSimulateResult(t *testing.T) {
	code, fn := analyzeFunction(t, `func F(r *http.Response) error { return checkResponse(r) }`)
	assert.Equal(t, summary.NilValue, code.Simulator.SimulateResult(fn, success))
	assert.Equal(t, summary.PlainError, code.Simulator.SimulateResult(fn, notFound))
}

func TestSimulateErrorResult(t *testing.T) {
	code, fn := analyzeFunction(t, `func F(operation func() error) error {
		err := operation()
		if errors.Is(err, context.Canceled) { return nil }
		return err
	}`)
	call := findFirstCall(t, fn)
	assert.Equal(t, summary.NilValue, code.Simulator.SimulateErrorResult(call, success))
	assert.Equal(t, summary.PlainError, code.Simulator.SimulateErrorResult(call, failure))
	assert.Equal(t, summary.NilValue, code.Simulator.SimulateErrorResult(call, cancellation))
}

func TestEvaluatePredicate(t *testing.T) {
	for body, expected := range map[string]struct{ result, ok bool }{
		`return err != nil`: {true, true},
		`return err != nil && !errors.Is(err, context.Canceled)`:                 {false, true},
		`var target interface{ Timeout() bool }; return errors.As(err, &target)`: {false, true},
		`return err.Error() == "busy"`:                                           {false, false},
	} {
		code, fn := analyzeFunction(t, `func F(err error) bool {`+body+`}`)
		result, ok := code.Simulator.EvaluatePredicate(fn, cancellation)
		assert.Equal(t, expected.ok, ok, body)
		assert.Equal(t, expected.result, result, body)
	}
}

func TestSimulateLoop(t *testing.T) {
	code, fn := analyzeFunction(t, `func F(url string) {
		for {
			r, err := http.Get(url)
			if err == nil && r.StatusCode < 500 { return }
			if errors.Is(err, errFailed) { return }
		}
	}`)
	call := findFirstCall(t, fn)
	loop := code.Source.Graph.FindInnermostLoop(call.Block())
	for input, expected := range map[simulate.Input]simulate.LoopResult{
		success:      {},
		notFound:     {},
		cancellation: {RepeatsCall: true},
		failure:      {RepeatsCall: true, IsIndeterminate: true},
		{Status: simulate.StatusServiceUnavailable}: {RepeatsCall: true},
	} {
		assert.Equal(t, expected, code.Simulator.SimulateLoop(loop, call, input), "input %+v", input)
	}
}

func TestCallDepthBoundIsRecorded(t *testing.T) {
	const chainLength = 12
	var chain strings.Builder
	for i := range chainLength {
		fmt.Fprintf(&chain, "func level%d(r *http.Response) error { return level%d(r) }\n", i, i+1)
	}
	fmt.Fprintf(&chain, "func level%d(r *http.Response) error { return checkResponse(r) }\n", chainLength)
	result := stagetest.Analyze(t, preamble+chain.String())
	simulator := result.Code.Simulator

	assert.Equal(t, summary.Indeterminate, simulator.SimulateResult(stagetest.FindFunc(t, result, "level0"), notFound))
	assert.NotEmpty(t, result.Code.Source.Limits)
	assert.Equal(t, summary.PlainError, simulator.SimulateResult(stagetest.FindFunc(t, result, "level7"), notFound),
		"a result that the bound cut off must not be reused at a smaller depth")
}

func TestRecursionIsNoLimit(t *testing.T) {
	code, fn := analyzeFunction(t, `func F(r *http.Response) error { if r.StatusCode == 404 { return F(r) }; return nil }`)
	assert.Equal(t, summary.Indeterminate, code.Simulator.SimulateResult(fn, notFound))
	assert.Empty(t, code.Source.Limits)
}

func TestStepBoundIsRecorded(t *testing.T) {
	// Each statement doubles the size of the expression tree.
	code, fn := analyzeFunction(t, `func F(r *http.Response) error { n := r.StatusCode;`+strings.Repeat("n = n + n;", 20)+
		`if n > 0 { return errFailed }; return nil }`)
	assert.Equal(t, summary.Indeterminate, code.Simulator.SimulateResult(fn, notFound))
	require.Len(t, code.Source.Limits, 1)
	assert.Same(t, fn, code.Source.Limits[0].Func)
}

func TestIndependentBranchesDoNotHideAPath(t *testing.T) {
	// The first four paths to the last test are alike, and only the fifth sets the flag.
	code, fn := analyzeFunction(t, `func F(operation func() error, mode int) {
		for {
			err := operation()
			shouldRetry := false
			switch mode {
			case 1: println(1)
			case 2: println(2)
			case 3: println(3)
			case 4: println(4)
			default: shouldRetry = true
			}
			if err == nil { return }
			if !shouldRetry { return }
		}
	}`)
	call := findFirstCall(t, fn)
	assert.True(t, code.Simulator.SimulateLoop(code.Source.Graph.FindInnermostLoop(call.Block()), call, failure).RepeatsCall)
}
