package model

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// describeRetriedOutcomes records in region which outcomes of its callback the retry library of scope repeats.
func (c *Code) describeRetriedOutcomes(scope *invoke.Scope, region *callpath.Region) {
	retry, index := region.FindPolicy(catalog.Retry), scope.Frames.IndexPolicy(catalog.Retry)
	if retry == nil || scope.Callback == nil || retry.ClassifiesErrors || scope.Frames[index].Value.Name == term.LoopKey {
		return
	}
	options, callback := c.Requests.ReadOptions(scope.Frames[index].Value), c.Source.FindBody(scope.Callback)
	predicates := term.Map(c.Requests.ListFunctions(options, catalog.FailurePredicate), c.Source.FindBody)
	hasOtherFilter := options.MayFilterErrors || scope.Frames.HasContext(summary.FiltersErrors) ||
		options.IsSet(catalog.ErrorFilter) || options.IsSet(catalog.SuccessPredicate)
	retriedKinds := []summary.ValueKind{summary.TransientError}
	if !retry.RetriesMarkedOnly {
		retriedKinds = append(retriedKinds, summary.PlainError)
	}
	repeats := func(input simulate.Input) summary.Tristate {
		return c.Simulator.SimulateCallback(callback, predicates, retriedKinds, input)
	}
	mayRepeat := func(input simulate.Input) bool { return repeats(input) != summary.No }

	region.RepeatsOnlyRejections = simulate.IncludesOnlyRejections(mayRepeat)
	testsProgress := scope.Inner.EffectSet.Has(catalog.ChecksProgress) &&
		!slices.ContainsFunc(region.Calls, func(call callpath.OutboundCall) bool { return catalog.IsNonIdempotentMethod(call.Method) })
	region.IsPolling = repeats(simulate.RejectedContent) == summary.Yes && (testsProgress || !simulate.IncludesOutages(mayRepeat))
	region.PredicateAcceptsClientErrors = len(predicates) > 0 && !hasOtherFilter &&
		simulate.IncludesClientErrors(func(input simulate.Input) bool { return repeats(input) == summary.Yes })
}
