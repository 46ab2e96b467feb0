package requestpath

import (
	"fmt"

	"github.com/reslint/reslint/analyzers/requestpath/internal/detachfix"
	"github.com/reslint/reslint/analyzers/requestpath/internal/outliving"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:        "R-RES-GO-14",
	Severity:  rule.Error,
	OffersFix: true,
	Summary:   "A goroutine that outlives its request does not use the request's context.",
	Rationale: "The server cancels a request's context when the handler returns. A goroutine that the handler does not " +
		"wait for then fails with `context canceled`, after the client has been told of success. Derive its context from " +
		"`context.WithoutCancel`, with a timeout of its own. The fix adds `WithoutCancel`, unless that would drop a " +
		"timeout or a cancel function. It adds no timeout: R-RES-TO-X1 reports a call that is left without one.",
	Exceptions: "A handler that waits for any result or streams its response, a goroutine that watches `ctx.Done()`, " +
		"and one that only reads the context's values.",
	Limitations: "A goroutine that starts in another package than the handler, or behind an interface, and a context that is stored in a field.",
	Bad: `
type Views struct{ DB *sql.DB }

func (v *Views) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, path := r.Context(), r.URL.Path
	go func() {
		if _, err := v.DB.ExecContext(ctx, "INSERT INTO views VALUES ($1)", path); err != nil {
			slog.Error("record view", "error", err)
		}
	}()
}`,
	Good: `
type Views struct {
	DB      *sql.DB
	Timeout time.Duration
}

func (v *Views) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, path := r.Context(), r.URL.Path
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), v.Timeout)
		defer cancel()
		if _, err := v.DB.ExecContext(ctx, "INSERT INTO views VALUES ($1)", path); err != nil {
			slog.Error("record view", "error", err)
		}
	}()
}`,
	Inspect: inspectGoroutineContexts,
})

func inspectGoroutineContexts(pass *rule.Pass, code *model.Code) {
	for _, call := range outliving.FindCanceledCalls(code) {
		finding := rule.Finding{
			Range: code.Source.FindRange(call.Instr),
			Message: fmt.Sprintf("%s runs in a goroutine with the request's context, which is canceled when %s returns, so the call fails; "+
				"derive its context from context.WithoutCancel, with a timeout of its own", code.Callees.FormatCallee(call.Instr), call.Handler),
		}
		if call.Entry != nil {
			finding.Fix = detachfix.Suggest(code.Source, call.Entry, call.EntryIndex)
		}
		pass.Report(finding)
	}
}
