package timeouts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-TO-X1",
	Severity: rule.Error,
	Summary:  "Every outbound call has a deadline.",
	Rationale: "`http.Get`, `http.DefaultClient` and a zero `http.Client` have no timeout. With a context from " +
		"`Background`, `TODO` or `WithoutCancel`, nothing cancels the call when the server stops responding. Set " +
		"`Client.Timeout`, or derive a context with a timeout.",
	Exceptions: "The context of an inbound request, which ends when its client disconnects, and a transport with a " +
		"response-header timeout.",
	Limitations: "In code that no `main` reaches, a client or a context that another package passes as a parameter. A " +
		"transport that is passed in, and cannot be traced, is taken to have no timeout.",
	Bad: `
func Rates(url string) (*http.Response, error) { return http.Get(url) }`,
	Good: `
// The policy sets a deadline on ctx. A configured http.Client.Timeout also bounds the call.
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.Call(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Check: checkDeadlines,

	SeverityNote: "in a long-running program, and warning in start-up code, a one-shot program or a library",
	LocationNoun: "call",
})

func checkDeadlines(pass *rule.Pass) {
	for _, call := range pass.Calls {
		index := slices.IndexFunc(call.Paths, func(path *callpath.Path) bool { return path.HasNoDeadline })
		if index < 0 {
			continue
		}
		path := call.Paths[index]
		finding := rule.NewLinkedFinding(call.Range, &path.Linkage, fmt.Sprintf(
			"%s in %s has no deadline from its client or its context%s, so it can block indefinitely; "+
				"set the client's timeout, or pass a context with one, from configuration", call.Callee, call.In, pass.FormatScope()))
		// The default client has no construction, so each system needs a client of its own.
		finding.Cause = cmp.Or(pass.FormatCause(path.Client), call.System.Name)
		if !isLongRunning(pass, call) {
			finding.Severity = rule.Warning
		}
		finding.Extent = &rule.Extent{Operations: call.ListOperations(func(operation callpath.Operation) bool { return operation.HasNoDeadline })}
		pass.Report(finding)
	}
}

// isLongRunning reports whether call is known to run in a program that keeps running, where blocked calls accumulate.
func isLongRunning(pass *rule.Pass, call *callpath.Call) bool {
	// Start-up code blocks at most once, even in a server.
	isRepeated := func(path *callpath.Path) bool {
		runsOnce := path.IsLinked && path.IsExempt && !path.IsLoopback
		return path.HasNoDeadline && !runsOnce
	}
	if !slices.ContainsFunc(call.Paths, isRepeated) {
		return false
	}
	isFromHandler := func(path *callpath.Path) bool { return path.Entry.InHandler }
	return pass.LongRunningFuncs[call.In.ID] || slices.ContainsFunc(call.Paths, isFromHandler)
}
