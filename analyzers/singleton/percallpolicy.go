package singleton

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/analyzers/singleton/internal/hoistfix"
	"github.com/reslint/reslint/internal/analysis/escape"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-CB-X3",
	OffersFix: true,
	Severity:  rule.Error,
	Summary:   "A breaker, bulkhead or rate limiter is created once, not for each call.",
	Rationale: "These policies depend on state from earlier calls. One that is created for a call and then " +
		"discarded never opens, fills or throttles. Create it in the adapter's constructor. Where a breaker's " +
		"settings and operation are the same for every caller, `-fix` moves it to a package variable.",
	Exceptions: "Constructors, package variables, `main`, `init`, `sync.Once`, caches that store it, reload methods " +
		"and middleware factories. A worker that creates it and then loops, and a semaphore that bounds one fan-out.",
	Limitations: "A policy that is passed to code that is not analyzed, which may retain it. A functional option is taken " +
		"not to retain the object that it configures. An exported function that is in fact called only once.",
	Bad: `
func Refund(settings gobreaker.Settings, refund func() (any, error)) (any, error) {
	return gobreaker.NewCircuitBreaker[any](settings).Execute(refund)
}`,
	Good: `
type Billing struct{ breaker *gobreaker.CircuitBreaker[any] }

func NewBilling(settings gobreaker.Settings) *Billing {
	return &Billing{breaker: gobreaker.NewCircuitBreaker[any](settings)}
}

func (b *Billing) Refund(refund func() (any, error)) (any, error) { return b.breaker.Execute(refund) }`,
	Inspect: inspectPerCallPolicies,
})

func inspectPerCallPolicies(pass *rule.Pass, code *model.Code) {
	pkg := code.Source
	fixer := hoistfix.NewFixer(pkg.Pass.Fset, pkg.Pass.Pkg, pkg.Pass.TypesInfo)
	for _, allocation := range code.Escapes.PerCallAllocations {
		impact := "it never records enough failures to open"
		switch allocation.Kind {
		case catalog.Pool:
			// R-RES-ISO-1 reports it.
			continue
		case catalog.Bulkhead, catalog.Limiter:
			impact = "it never enforces its limit"
		}
		var fix *analysis.SuggestedFix
		if file := pkg.FindFile(allocation.Pos); file != nil {
			fix = fixer.Suggest(file.File, allocation.Pos)
		}
		message := fmt.Sprintf("%s, so %s; %s", describeAllocation(allocation), impact, describeFix(allocation))
		pass.Report(rule.Finding{Range: allocation.Range, Message: message, Fix: fix})
	}
}

// describeAllocation says what allocation creates, and how often.
func describeAllocation(allocation *escape.PerCallAllocation) string {
	subject := rule.FormatKind(allocation.Kind) + " is created"
	if allocation.Constructor != "" {
		subject += " by " + allocation.Constructor
	}
	switch {
	case allocation.IsInLoop:
		return subject + " in each iteration of a loop in " + allocation.In.String()
	case allocation.OverwrittenField != "":
		return subject + " and overwrites " + allocation.OverwrittenField + " on every call to " + allocation.In.String()
	}
	return subject + " on every call to " + allocation.In.String()
}

// describeFix says where to create the object of allocation instead.
func describeFix(allocation *escape.PerCallAllocation) string {
	if allocation.In.Receiver != "" {
		return "create it once, where " + allocation.In.Receiver + " is constructed"
	}
	return "create it once at start-up and pass it in"
}
