package retryloop

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// buildPolicy describes loop as the call of a retry library with the same settings.
func (c *Classifier) buildPolicy(loop *Loop) *term.Term {
	attempts, maxElapsed := c.computeLimits(loop)
	delay, factor := c.computeBackoff(loop)
	if ticker := c.findTicker(loop); ticker != nil && takesBackoff(ticker.Spec()) {
		// The ticker of a back-off library closes its channel at its own limits.
		if hasOwnLimit := attempts.Number >= 0 || maxElapsed != term.Zero; !hasOwnLimit {
			return ticker
		}
		delay, factor = term.Unknown, term.Unknown
	}
	settings := map[catalog.Role]*term.Term{
		catalog.Attempts:      attempts,
		catalog.MaxElapsed:    maxElapsed,
		catalog.Delay:         delay,
		catalog.BackoffFactor: factor,
		catalog.ErrorFilter:   c.evaluateErrorFilter(loop),
		catalog.Schedule:      c.evaluateSchedule(loop),
		catalog.Context:       c.EvaluateStopSignal(loop),
		catalog.Backoff:       c.evaluateBackoffObject(loop),
	}
	var traits term.LoopTraits
	if loop.IsRetry() && c.repeatsOnlyRejections(loop) {
		traits = term.RepeatsOnlyRejections
		if !slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool { return c.MayRepeat(loop, attempt, simulate.StatusTooManyRequests) }) {
			traits |= term.Reauthenticates
		}
	}
	return term.New(term.Term{
		Op: term.OpCall, Name: term.LoopKey, Index: int(traits), Number: c.computeTotalDelay(loop, attempts),
		Args: term.Map(term.LoopRoles, func(role catalog.Role) *term.Term { return settings[role] }),
	})
}

func takesBackoff(spec *catalog.SymbolSpec) bool {
	return spec != nil && spec.Role(0) == catalog.Backoff
}

// evaluateErrorFilter returns term.Unknown if loop inspects the error of an attempt, and otherwise term.Zero.
func (c *Classifier) evaluateErrorFilter(loop *Loop) *term.Term {
	inspectsError := func(attempt *callee.CallSite) bool { return c.simulateInput(loop, attempt, anyFailure).IsIndeterminate }
	if slices.ContainsFunc(loop.Attempts, inspectsError) {
		return term.Unknown
	}
	return term.Zero
}

// evaluateSchedule returns the delays that loop ranges over, or term.Zero.
func (c *Classifier) evaluateSchedule(loop *Loop) *term.Term {
	if delays := loop.findSchedule(); delays != nil {
		return c.values.Evaluate(delays)
	}
	return term.Zero
}

// evaluateBackoffObject returns the library back-off that loop asks for its next delay, or term.Zero.
func (c *Classifier) evaluateBackoffObject(loop *Loop) *term.Term {
	for _, call := range slices.Backward(loop.Calls) {
		symbol := c.callees.FindCallee(call.Instr.Common())
		if symbol != nil && symbol.IsMethod() && symbol.Spec.Is(catalog.Option) && takesBackoff(symbol.Spec) {
			return c.values.EvaluateAsInterface(ssautil.ListArguments(call.Instr.Common())[0])
		}
	}
	return term.Zero
}
