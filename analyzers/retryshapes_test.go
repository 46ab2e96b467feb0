package analyzers_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// loopShapes are the ways to write Send. ATTEMPT returns unless the outcome is to be repeated, and i is the zero-based attempt number.
var loopShapes = map[string]string{
	"counted":   `func Send(ctx context.Context) error { for i := 0; i < LIMIT; i++ { ATTEMPT; SLEEP }; return errExhausted }`,
	"range_int": `func Send(ctx context.Context) error { for i := range LIMIT { _ = i; ATTEMPT; SLEEP }; return errExhausted }`,
	"endless":   `func Send(ctx context.Context) error { for i := 0; ; i++ { ATTEMPT; if i+1 >= LIMIT { return errExhausted }; SLEEP } }`,
	"countdown": `func Send(ctx context.Context) error {
		for left, i := LIMIT, 0; left > 0; left, i = left-1, i+1 { ATTEMPT; SLEEP }
		return errExhausted }`,
	"goto": `func Send(ctx context.Context) error {
		i := 0
	again:
		{ ATTEMPT }
		if i < LIMIT-1 { SLEEP; i++; goto again }
		return errExhausted }`,
	"recursion": `func Send(ctx context.Context) error { return send(ctx, 0) }
		func send(ctx context.Context, i int) error { ATTEMPT; if i == LIMIT-1 { return errExhausted }; SLEEP; return send(ctx, i+1) }`,
	"recursion_tested_first": `func Send(ctx context.Context) error { return send(ctx, LIMIT, 0) }
		func send(ctx context.Context, left, i int) error { if left == 0 { return errExhausted }; ATTEMPT; SLEEP; return send(ctx, left-1, i+1) }`,
	"recursion_forwarded": `func Send(ctx context.Context) error { return send(ctx, 0) }
		func send(ctx context.Context, i int) error { ATTEMPT; if i == LIMIT-1 { return errExhausted }; SLEEP; return resend(i+1, ctx) }
		func resend(i int, ctx context.Context) error { return send(ctx, i) }`,
	"range_over_func": `func Send(ctx context.Context) error { for i := range count(LIMIT) { _ = i; ATTEMPT; SLEEP }; return errExhausted }
		func count(limit int) func(func(int) bool) {
			return func(yield func(int) bool) { for i := 0; i < limit; i++ { if !yield(i) { return } } } }`,
}

// classifierShapes are the ways to write ATTEMPT, with their declarations. Each repeats transport errors and the statuses from THRESHOLD up.
var classifierShapes = map[string]struct{ statements, declarations string }{
	"inline": {`resp, err := do(ctx); if err == nil { resp.Body.Close(); if resp.StatusCode < THRESHOLD { return nil } }`, ``},
	"no_content": {`resp, err := do(ctx)
		if err == nil { resp.Body.Close()
			if resp.StatusCode == http.StatusNoContent { return nil }
			if resp.StatusCode >= 300 && resp.StatusCode < THRESHOLD { return errRejected } }`, ``},
	"response_predicate": {
		`resp, err := do(ctx); if resp != nil { resp.Body.Close() }; if !isRetryable(resp, err) { return nil }`,
		`func isRetryable(resp *http.Response, err error) bool { return resp == nil || resp.StatusCode >= THRESHOLD }`,
	},
	"status_result": {`status, err := getStatus(ctx); if err == nil && status < THRESHOLD { return nil }`, ``},
	"flag": {`if again, err := try(ctx); !again { return err }`, `func try(ctx context.Context) (bool, error) {
		status, err := getStatus(ctx)
		if err != nil || status >= THRESHOLD { return true, errRejected }
		return false, nil }`},
	"struct": {`if result := try(ctx); !result.isRetryable() { return result.err }`, `type outcome struct { status int; err error }
		func (o outcome) isRetryable() bool { return o.err != nil || o.status >= THRESHOLD }
		func try(ctx context.Context) outcome { status, err := getStatus(ctx); return outcome{status, err} }`},
	"enumeration": {`switch classify(getStatus(ctx)) { case accepted: return nil; case refused: return errRejected }`, `type verdict int
		const ( accepted verdict = iota; refused; failed )
		func classify(status int, err error) verdict {
			switch { case err != nil, status >= THRESHOLD: return failed; case status >= 300: return refused }
			return accepted }`},
	"typed_error": {`if err := try(ctx); !isRetryable(err) { return err }`, `type statusError struct{ status int }
		func (e *statusError) Error() string { return fmt.Sprint("status ", e.status) }
		func isRetryable(err error) bool {
			var target *statusError
			if errors.As(err, &target) { return target.status >= THRESHOLD }
			return err != nil }
		func try(ctx context.Context) error {
			status, err := getStatus(ctx)
			if err == nil && status >= 300 { err = fmt.Errorf("send: %w", &statusError{status}) }
			return err }`},
	"sentinel": {`if err := try(ctx); !errors.Is(err, errUnavailable) { return err }`, `var errUnavailable = errors.New("unavailable")
		func try(ctx context.Context) error {
			status, err := getStatus(ctx)
			switch { case err != nil, status >= THRESHOLD: return errUnavailable; case status >= 300: return errRejected }
			return nil }`},
	"body_checked_in_helper": {`if err := try(ctx); err == nil || errors.Is(err, errRejected) { return err }`, `func try(ctx context.Context) error {
		resp, err := do(ctx)
		if err != nil { return err }
		defer resp.Body.Close()
		if resp.StatusCode >= THRESHOLD { return errors.New(resp.Status) }
		if resp.StatusCode >= 300 { return errRejected }
		var reply struct{ Items []string }
		if err := json.NewDecoder(resp.Body).Decode(&reply); err != nil { return err }
		if len(reply.Items) == 0 { return errors.New("no items") }
		return nil }`},
	"body_checked_in_loop": {`resp, err := do(ctx)
		if err == nil {
			var reply struct{ Items []string }
			decodeErr := json.NewDecoder(resp.Body).Decode(&reply)
			resp.Body.Close()
			if resp.StatusCode >= 300 && resp.StatusCode < THRESHOLD { return errRejected }
			if resp.StatusCode < 300 && decodeErr == nil && len(reply.Items) > 0 { return nil } }`, ``},
}

const retryPreamble = `var client = &http.Client{Timeout: time.Second}
var errExhausted, errRejected = errors.New("exhausted"), errors.New("rejected")
func do(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, "METHOD", "https://api.example.com/items", nil)
	if err != nil { return nil, err }
	return client.Do(req) }
func getStatus(ctx context.Context) (int, error) {
	resp, err := do(ctx)
	if err != nil { return 0, err }
	defer resp.Body.Close()
	return resp.StatusCode, nil }
`

// retryBehavior is what a generated retry does, whatever its shape.
type retryBehavior struct {
	method                 string
	limit, statusThreshold int
	// delayFactor multiplies a delay of one second after each attempt. It is zero for no delay.
	delayFactor int
}

func newRandomBehavior(random *rand.Rand) retryBehavior {
	return retryBehavior{
		method: []string{"GET", "POST"}[random.IntN(2)], limit: 3 + random.IntN(5),
		statusThreshold: []int{400, 500}[random.IntN(2)], delayFactor: random.IntN(3),
	}
}

func (b retryBehavior) generateSource(loopName, classifierName string) string {
	classifier := classifierShapes[classifierName]
	source := retryPreamble + strings.ReplaceAll(loopShapes[loopName], "ATTEMPT", classifier.statements) + "\n" + classifier.declarations
	return strings.NewReplacer(
		"METHOD", b.method, "LIMIT", strconv.Itoa(b.limit), "THRESHOLD", strconv.Itoa(b.statusThreshold),
		"SLEEP", []string{"", "time.Sleep(time.Second)", "time.Sleep(time.Second << i)"}[b.delayFactor],
	).Replace(source)
}

// describeExpectedResult returns the attempts and the longest wait in the map, and whether each retry rule must report.
func (b retryBehavior) describeExpectedResult() (bounds string, isReported map[string]bool) {
	wait := time.Duration(b.limit) * time.Second
	for delay, sleepCount := time.Second, 0; b.delayFactor > 0 && sleepCount < b.limit-1; sleepCount++ {
		wait, delay = wait+delay, delay*time.Duration(b.delayFactor)
	}
	return fmt.Sprintf("attempts=%d wait=%s", b.limit, wait), map[string]bool{
		"R-RES-RE-X1": b.method == "POST", "R-RES-RE-X2": b.statusThreshold == 400, "R-RES-RE-X3": b.delayFactor < 2,
		"R-RES-WHERE-3": b.limit > 5, "R-RES-GO-9": b.delayFactor > 0, "R-RES-CFG-X1": true,
		"R-RES-RE-X4": false, "R-RES-GO-3": false, "R-RES-GO-10": false, "R-RES-GO-13": false, "R-RES-GO-16": false, "R-RES-GO-17": false,
	}
}

// TestRetryResultDoesNotDependOnShape gives each combination of shapes a random behavior, which alone must decide the result.
func TestRetryResultDoesNotDependOnShape(t *testing.T) {
	root, random := getAbsolutePath(t, writeExampleModule(t)), rand.New(rand.NewPCG(*propertySeed, 0))
	behaviors := map[string]retryBehavior{}
	for _, loopName := range slices.Sorted(maps.Keys(loopShapes)) {
		for _, classifierName := range slices.Sorted(maps.Keys(classifierShapes)) {
			directory, behavior := "shapes/"+loopName+"_with_"+classifierName, newRandomBehavior(random)
			behaviors[directory] = behavior
			writeExample(t, root, directory, behavior.generateSource(loopName, classifierName))
		}
	}
	request := analysisRequest{moduleRoot: root, patterns: []string{"./shapes/..."}}
	request.settings.Enable = []string{"all"}
	records := analyzePackages(t, request)

	for directory, behavior := range behaviors {
		expectedBounds, expectedRules := behavior.describeExpectedResult()
		var bounds []string
		reportedRules := map[string]bool{}
		for _, r := range records {
			if path.Dir(r.file) != directory {
				continue
			}
			if reportedRules[r.category] = true; r.category == callCategory {
				bounds = append(bounds, r.text[strings.Index(r.text, "attempts="):])
			}
		}
		assert.Equal(t, []string{expectedBounds}, bounds, "%s with %+v, -seed=%d", directory, behavior, *propertySeed)
		for ruleID, isExpected := range expectedRules {
			assert.Equal(t, isExpected, reportedRules[ruleID], "%s in %s with %+v, -seed=%d", ruleID, directory, behavior, *propertySeed)
		}
	}
}
