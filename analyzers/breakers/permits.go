package breakers

import (
	"github.com/reslint/reslint/analyzers/breakers/internal/permitleak"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-15",
	Severity: rule.Error,
	Summary:  "A permit is released on every return.",
	Rationale: "A return between acquiring a permit and releasing it loses that permit for the life of the process. Each " +
		"failure shrinks the semaphore, until every caller blocks although the system has recovered. Defer the release " +
		"directly after the acquire, or release on each path that does not hand the permit to a worker.",
	Exceptions: "A release that is deferred before the return, a failed acquire, a function that acquires for its " +
		"caller, and a semaphore that the function creates itself.",
	Limitations: "A release that depends on a flag, and a panic.",
	Bad: `
var permits = make(chan struct{}, runtime.NumCPU())

func ReadTrimmed(path string) ([]byte, error) {
	permits <- struct{}{}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { <-permits }()
	return bytes.TrimSpace(content), nil
}`,
	Good: `
var permits = make(chan struct{}, runtime.NumCPU())

func ReadTrimmed(path string) ([]byte, error) {
	permits <- struct{}{}
	defer func() { <-permits }()
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return bytes.TrimSpace(content), nil
}`,
	Inspect: inspectPermits,
})

func inspectPermits(pass *rule.Pass, code *model.Code) {
	for _, leak := range permitleak.FindLeaks(code) {
		at := code.Source.FindRange(leak.Return)
		if !leak.Return.Pos().IsValid() {
			// The return is implicit, at the closing brace.
			at.Pos = leak.Return.Parent().Syntax().End() - 1
		}
		pass.Report(rule.Finding{
			Range: at,
			Message: at.In.String() + " returns here without releasing its permit, so each such return shrinks the semaphore until every caller blocks; " +
				"defer the release after the acquire, or release before this return",
			Related: []ref.NamedRange{{Range: code.Source.FindRange(leak.Acquire), Name: "the permit is acquired here"}},
		})
	}
}
