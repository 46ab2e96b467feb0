package retryloop_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// sourceTemplate takes the body of F. In a printed term, $0 is limit.
const sourceTemplate = `package p
import ("math"; "math/rand/v2"; "net/http"; "strconv"; "time")
var _, _, _, _ = math.Pow, rand.Int, strconv.Itoa, time.Sleep
const url = "https://api.example.com"
func send() error { _, err := http.Get(url); return err }
func fetch(page int) (bool, error) { r, err := http.Get(url); return r.ContentLength > int64(page), err }
func F(limit int, wait func(), list []string, set map[string]bool, jobs chan string) {
%s
}`

// attemptStatement leaves the loop after a success.
const attemptStatement = "if send() == nil { return };"

// analyzeLoop analyzes body, and returns its innermost loop.
func analyzeLoop(t *testing.T, body string) (*model.Code, *retryloop.Loop) {
	t.Helper()
	result := stagetest.Analyze(t, fmt.Sprintf(sourceTemplate, strings.ReplaceAll(body, "ATTEMPT", attemptStatement)))
	loops := result.Code.Loops.ListLoops(stagetest.FindFunc(t, result, "F"))
	require.NotEmpty(t, loops, body)
	return result.Code, loops[0]
}

func analyzePolicy(t *testing.T, body string) *term.Term {
	t.Helper()
	_, loop := analyzeLoop(t, body)
	require.True(t, loop.IsRetry(), body)
	return loop.Frames[0].Value
}

func getSetting(policy *term.Term, role catalog.Role) *term.Term {
	return policy.Arg(slices.Index(term.LoopRoles, role))
}

func formatDuration(duration time.Duration) string { return term.NewNumber(float64(duration)).String() }

func TestClassify(t *testing.T) {
	for name, test := range map[string]struct{ body, expectedFrames string }{
		"counted retry":         {`for range 3 { ATTEMPT }`, "retry"},
		"goto retry":            {`again: if send() != nil { goto again }`, "retry"},
		"retry on status":       {`for { r, err := http.Get(url); if err != nil || r.StatusCode != 429 { return } }`, "retry"},
		"retry over delays":     {`for _, d := range []time.Duration{1e9, 2e9} { ATTEMPT time.Sleep(d) }`, "retry"},
		"retry on ticks":        {`for range time.Tick(time.Second) { ATTEMPT }`, "retry"},
		"retry in a goroutine":  {`for { done := make(chan error); go func() { done <- send() }(); if <-done == nil { return } }`, "retry"},
		"counter from -1":       {`for i := -1; i+1 < 3; i++ { ATTEMPT }`, "retry"},
		"explicit receive":      {`for { if _, ok := <-jobs; !ok { return }; ATTEMPT }`, "retry"},
		"failover over a slice": {`for range list { ATTEMPT }`, ""},
		"range over an array":   {`for range [3]string{} { ATTEMPT }`, ""},
		"range over a map":      {`for range set { ATTEMPT }`, ""},
		"range over a channel":  {`for range jobs { ATTEMPT }`, ""},
		"batch":                 {`for range limit { if send() != nil { return } }`, ""},
		"scheduled by sleep":    {`for { send(); time.Sleep(time.Minute) }`, "schedule"},
		"scheduled by ticker":   {`ticker := time.NewTicker(time.Minute); for range ticker.C { send() }`, "schedule"},
		"watch":                 {`for { time.Sleep(time.Second); if set["changed"] { ATTEMPT } }`, "schedule"},
		"poll":                  {`for { if done, _ := fetch(0); done { return }; time.Sleep(time.Second) }`, "poll"},
		"pagination":            {`for page := 0; ; page++ { if done, _ := fetch(page); done { return }; time.Sleep(time.Second) }`, ""},
		"reauthentication": {
			`for { r, err := http.Get(url); if err != nil || r.StatusCode == 200 { return }; func() { send() }() }`, "",
		},
		"awaited completion": {
			`for { r, err := http.Get(url); if err != nil || r.StatusCode == 200 { return }; time.Sleep(time.Second) }`, "retry > poll",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, loop := analyzeLoop(t, test.body)
			assert.True(t, loop.EffectSet.Has(catalog.Outbound))
			assert.Equal(t, test.expectedFrames, loop.Frames.String())
		})
	}
}

func TestAttemptCount(t *testing.T) {
	for body, expected := range map[string]string{
		`for range 3 { ATTEMPT }`:                                              "3",
		`for range limit { ATTEMPT }`:                                          "$0",
		`for i := 0; i < 3; i++ { ATTEMPT }`:                                   "3",
		`for i := 1; i <= 3; i++ { ATTEMPT }`:                                  "3",
		`for i := 0; 3 >= i; i++ { ATTEMPT }`:                                  "4",
		`for i := 5; i > 0; i-- { ATTEMPT }`:                                   "5",
		`for i := 0; i <= limit; i++ { ATTEMPT }`:                              "($0 + 1)",
		`for i := 0; ; i++ { ATTEMPT if i == 2 { return } }`:                   "3",
		`err := send(); for i := 0; err != nil && i < 3; i++ { err = send() }`: "4",
		`for { ATTEMPT }`:                                                      "-1",
		`for i := 1; i < 100; i *= 2 { ATTEMPT }`:                              "?",
	} {
		assert.Equal(t, expected, getSetting(analyzePolicy(t, body), catalog.Attempts).String(), body)
	}
}

func TestTimeLimit(t *testing.T) {
	for body, expected := range map[string]string{
		`for range 3 { ATTEMPT }`: "nil",
		`for start := time.Now(); time.Since(start) < time.Minute; { ATTEMPT }`:                               formatDuration(time.Minute),
		`deadline := time.Now().Add(time.Minute); for time.Now().Before(deadline) { ATTEMPT }`:                formatDuration(time.Minute),
		`timeout := time.After(time.Minute); for { ATTEMPT select { case <-timeout: return; case <-jobs: } }`: formatDuration(time.Minute),
		`for { ATTEMPT select { case <-time.After(time.Minute): return; case <-jobs: } }`:                     "?",
	} {
		assert.Equal(t, expected, getSetting(analyzePolicy(t, body), catalog.MaxElapsed).String(), body)
	}
}

func TestBackoff(t *testing.T) {
	second := formatDuration(time.Second)
	for name, test := range map[string]struct {
		statement, expectedDelay, expectedFactor string
		expectedTotal                            time.Duration
	}{
		"no sleep":    {``, "0", "1", 0},
		"constant":    {`time.Sleep(time.Second)`, second, "1", 3 * time.Second},
		"linear":      {`time.Sleep(time.Duration(i+1) * time.Second)`, second, "2", 6 * time.Second},
		"shift":       {`time.Sleep(time.Second << i)`, second, "2", 7 * time.Second},
		"doubling":    {`time.Sleep(delay); delay *= 2`, second, "2", 7 * time.Second},
		"upper bound": {`time.Sleep(min(delay, 3*time.Second)); delay *= 2`, second, "2", 6 * time.Second},
		"lower bound": {`time.Sleep(max(delay, 3*time.Second)); delay *= 2`, second, "2", 10 * time.Second},
		"truncation":  {`time.Sleep(time.Duration(math.Pow(1.5, float64(i))) * time.Second)`, second, "2", 4 * time.Second},
		"jitter":      {`time.Sleep(time.Second + rand.N(time.Second))`, second, "1", 0},
		"parsed":      {`parsed, _ := time.ParseDuration(list[0]); time.Sleep(parsed)`, "?", "?", 0},
		"callback":    {`wait()`, "?", "?", 0},
	} {
		t.Run(name, func(t *testing.T) {
			policy := analyzePolicy(t, `delay := time.Second; _ = delay; for i := 0; i < 4; i++ { ATTEMPT `+test.statement+`}`)
			assert.Equal(t, test.expectedDelay, getSetting(policy, catalog.Delay).String())
			assert.Equal(t, test.expectedFactor, getSetting(policy, catalog.BackoffFactor).String())
			assert.Equal(t, test.expectedTotal, time.Duration(policy.Number))
		})
	}
}

func TestRepeatsClientErrors(t *testing.T) {
	for exitTest, expected := range map[string]bool{"r.StatusCode == 200": true, "r.StatusCode < 500": false} {
		code, loop := analyzeLoop(t, `for range 3 { if r, err := http.Get(url); err == nil && `+exitTest+` { return } }`)
		require.True(t, loop.IsRetry())
		assert.Equal(t, expected, code.Loops.RepeatsClientErrors(loop), exitTest)
	}
}

func TestRetryQueries(t *testing.T) {
	code, loop := analyzeLoop(t, `for i := 0; i < 3; i++ { strconv.Itoa(i); strconv.Itoa(limit); ATTEMPT time.Sleep(time.Second) }`)
	require.Len(t, loop.Calls, 4)
	counterKey, constantKey, attempt := loop.Calls[0], loop.Calls[1], loop.Calls[2]

	assert.Equal(t, []*callee.CallSite{attempt}, loop.Attempts)
	assert.Equal(t, []bool{true, true, true, false}, term.Map(loop.Calls, loop.Covers))
	assert.Equal(t, []bool{false, false, true, false}, term.Map(loop.Calls, retryloop.CanObserveOutcome))
	assert.True(t, code.Loops.UsesAttemptCounter(counterKey.Instr.(*ssa.Call)))
	assert.False(t, code.Loops.UsesAttemptCounter(constantKey.Instr.(*ssa.Call)))
	assert.True(t, code.Loops.HasSleep(loop))
	assert.False(t, code.Loops.ExitsOnResponse(loop))
	assert.False(t, code.Loops.IsInEventLoop(attempt.Instr))
	assert.Same(t, loop, code.Loops.FindLoop(attempt.Instr))
	assert.Same(t, loop, code.Loops.FindLoopAt(loop.Site))
	assert.Nil(t, code.Loops.FindLoopAt(nil))

	exits := loop.ListExits()
	require.Len(t, exits, 2)
	assert.True(t, code.Loops.IsCountedExit(loop, exits[0]))
	assert.False(t, code.Loops.IsCountedExit(loop, exits[1]))
}

func TestRetryInsideEventLoop(t *testing.T) {
	code, loop := analyzeLoop(t, `for range jobs { for range 3 { if send() == nil { break } } }`)
	require.True(t, loop.IsRetry())
	assert.True(t, code.Loops.IsInEventLoop(loop.Attempts[0].Instr))
}

func TestClassifyReplacesEarlierResult(t *testing.T) {
	code, loop := analyzeLoop(t, `for range 3 { ATTEMPT }`)
	repeated := code.Loops.Classify(code.Source.GetFunc(loop.Header.Parent()), loop.Calls, 0)
	require.Len(t, repeated, 1)
	assert.Equal(t, loop.Attempts, repeated[0].Attempts)
	assert.Same(t, loop.Site, repeated[0].Site)
	assert.Same(t, repeated[0], code.Loops.FindLoopAt(loop.Site))
}

func TestCandidateBoundIsRecorded(t *testing.T) {
	code, _ := analyzeLoop(t, `for range 3 {`+strings.Repeat("send();", 100)+`}`)
	require.Len(t, code.Source.Limits, 1)
	assert.Equal(t, "F", code.Source.Limits[0].Func.Ref.Name)
}

func TestRepetitionThatIsNoRetry(t *testing.T) {
	for name, declaration := range map[string]string{
		"recursion on a smaller problem": `func F(depth int) error { if send() == nil { return nil }; if depth > 0 { F(depth - 1) }; return send() }`,
		"concatenated iterators": `type concat struct{ pending []interface{ Next() error } }
			func F(c *concat) error { err := c.pending[0].Next(); if err == io.EOF { c.pending = c.pending[1:]; return F(c) }; return err }`,
		"job that schedules its next run": `func F(stop chan int, run func() (time.Duration, error)) {
			for { interval, _ := run(); select { case <-stop: return; case <-time.After(interval): } } }`,
	} {
		result := stagetest.Analyze(t, `package p
			import ("io"; "net/http"; "time")
			var _, _ = io.EOF, time.Sleep
			func send() error { _, err := http.Get("https://api.example.com"); return err }
			`+declaration)
		for _, loop := range result.Code.Loops.ListLoops(stagetest.FindFunc(t, result, "F")) {
			assert.NotContains(t, loop.Frames.String(), "retry", name)
			assert.NotContains(t, loop.Frames.String(), "poll", name)
		}
	}
}

func TestUnresolvedCallGetsFrames(t *testing.T) {
	for body, expectedFrames := range map[string]string{
		`for range 3 { if status, err := s.client.Send(); err == nil && status == 204 { return } }`:  "retry",
		`for { if done, err := s.isDone(); err != nil || done { return }; time.Sleep(time.Second) }`: "poll",
		`for { s.client.Send(); time.Sleep(time.Second) }`:                                           "schedule",
	} {
		result := stagetest.Analyze(t, `package p
			import "time"
			var _ = time.Sleep
			type service struct { client interface{ Send() (int, error) }; isDone func() (bool, error) }
			func F(s *service) {`+body+`}`)
		loops := result.Code.Loops.ListLoops(stagetest.FindFunc(t, result, "F"))
		require.Len(t, loops, 1, body)
		assert.Equal(t, expectedFrames, loops[0].Frames.String(), body)
		assert.True(t, loops[0].Covers(loops[0].Calls[0]), body)
	}
}
