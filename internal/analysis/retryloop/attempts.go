package retryloop

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// maxCandidates bounds the calls of one loop that are simulated as its attempt.
const maxCandidates = 64

// otherSuccessStatuses are the statuses that a loop may expect instead of 200.
var otherSuccessStatuses = []int64{simulate.StatusNoContent, simulate.StatusCreated, simulate.StatusAccepted}

// anyFailure is an error of the attempt about which nothing is known.
var anyFailure = simulate.Input{Status: simulate.StatusOK, Failure: summary.PlainError}

// collectAttempts appends the calls that loop repeats after a failure to loop.Attempts.
func (c *Classifier) collectAttempts(loop *Loop) {
	candidateCount := 0
	for _, call := range loop.Calls {
		if !isCandidate(call) {
			continue
		}
		if candidateCount++; candidateCount > maxCandidates {
			c.source.NoteLimit(loop.fn, fmt.Sprintf("a loop has more than %d calls that it may retry", maxCandidates))
			return
		}
		if c.exitsOnSuccess(loop, call) && c.repeatsOnFailure(loop, call) && !c.isWatchLoop(loop, call) && !c.pollsInCallee(loop, call) {
			loop.Attempts = append(loop.Attempts, call)
		}
	}
}

// isCandidate reports whether call has a side effect that is worth a retry, and an outcome that the loop can test.
func isCandidate(call *callee.CallSite) bool {
	// Waiting for a rate limiter until it admits the caller is no retry.
	hasEffect := len(call.Effects) > 0 && !call.Has(summary.RateLimitCheck)
	mayPerformIO := call.EffectSet.Has(catalog.DatabaseAccess | catalog.DatabaseSetup | catalog.Unknown)
	return (hasEffect || mayPerformIO) && CanObserveOutcome(call)
}

func (c *Classifier) simulateInput(loop *Loop, call *callee.CallSite, input simulate.Input) simulate.LoopResult {
	return c.simulator.SimulateLoop(loop.Loop, call.Instr, input)
}

func (c *Classifier) simulateStatus(loop *Loop, call *callee.CallSite, status int64) simulate.LoopResult {
	return c.simulateInput(loop, call, simulate.Input{Status: status})
}

// MayRepeat reports whether some path through loop repeats call after a response with status.
func (c *Classifier) MayRepeat(loop *Loop, call *callee.CallSite, status int64) bool {
	return c.simulateStatus(loop, call, status).RepeatsCall
}

// IsKnownToRepeat reports whether loop repeats call after status, with no branch that depends on status in an unknown way.
func (c *Classifier) IsKnownToRepeat(loop *Loop, call *callee.CallSite, status int64) bool {
	result := c.simulateStatus(loop, call, status)
	return result.RepeatsCall && !result.IsIndeterminate
}

// exitsOnSuccess reports whether a success of call ends loop. A loop that continues after it processes a stream of work.
func (c *Classifier) exitsOnSuccess(loop *Loop, call *callee.CallSite) bool {
	exitsOn := func(status int64) bool {
		result := c.simulateStatus(loop, call, status)
		return !result.RepeatsCall && !result.SkipsCall && !result.IsTruncated
	}
	if exitsOn(simulate.StatusOK) {
		return true
	}
	// A loop that changes its request, or passes the response on, works through a collection until a response ends it.
	if !c.maySend(call) || c.isPagination(loop, call) || c.hasFollowUpWork(loop, call) {
		return false
	}
	return slices.ContainsFunc(otherSuccessStatuses, exitsOn) || c.validatesContent(loop, call)
}

// hasFollowUpWork reports whether loop passes on what call received, and then continues.
func (c *Classifier) hasFollowUpWork(loop *Loop, call *callee.CallSite) bool {
	follows := func(instr ssa.Instruction) bool { return c.source.Graph.Dominates(call.Instr, instr) }
	isHandOff := func(instr ssa.Instruction) bool {
		return (ssautil.Is[*ssa.Send](instr) || ssautil.Is[*ssa.Go](instr)) && follows(instr)
	}
	isContent := func(arg ssa.Value) bool {
		return !typesutil.IsError(arg.Type()) && !typesutil.IsResponse(arg.Type()) && !typesutil.IsReader(arg.Type()) &&
			!typesutil.IsBasic(arg.Type(), types.IsNumeric) && c.readsResponseData(loop, arg)
	}
	isWork := func(other *callee.CallSite) bool {
		common, symbol := other.Instr.Common(), c.callees.FindCallee(other.Instr.Common())
		isProcedure := common.Signature().Results().Len() == 0 && (symbol == nil || symbol.Body != nil) && !other.EffectSet.Has(catalog.Telemetry)
		isRemote := mayCallOut(other) && CanObserveOutcome(other) || common.IsInvoke() && c.maySend(other) || other.EffectSet.Has(catalog.DatabaseAccess)
		return follows(other.Instr) && (isRemote || isProcedure && slices.ContainsFunc(common.Args, isContent))
	}
	return slices.ContainsFunc(loop.Blocks, func(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Instrs, isHandOff) }) ||
		slices.ContainsFunc(c.ListLoops(loop.fn), func(inner *Loop) bool {
			return loop.Contains(inner.Header) && slices.ContainsFunc(inner.Calls, isWork)
		}) || slices.ContainsFunc(loop.Calls, isWork)
}

// validatesContent reports whether loop treats a response with unacceptable content like a failure of call.
// A poll that tolerates errors has the same control flow, so any sign of polling outweighs it.
func (c *Classifier) validatesContent(loop *Loop, call *callee.CallSite) bool {
	signature := call.Instr.Common().Signature()
	returnsDoneFlag := typesutil.ReturnsError(signature) && typesutil.IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
	if returnsDoneFlag || c.findTicker(loop) != nil || c.showsPolling(loop, call, loop.features) {
		return false
	}
	exits, success := loop.ListExits(), simulate.Input{Status: simulate.StatusOK}
	afterSuccess, afterFailure := c.simulator.ListExitsTaken(loop.Loop, call.Instr, success), c.simulator.ListExitsTaken(loop.Loop, call.Instr, anyFailure)
	isCounted := loop.form == rangeOverFunc || slices.ContainsFunc(exits, func(exit ssautil.Condition) bool { return c.IsCountedExit(loop, exit) })
	repeatsFailure := c.simulateInput(loop, call, anyFailure).RepeatsCall
	// A predicate with no visible code lets both outcomes take both branches.
	hasOpaquePredicate := isCounted && c.simulateInput(loop, call, success).IsIndeterminate
	return slices.ContainsFunc(exits, func(exit ssautil.Condition) bool {
		switch {
		case !slices.Contains(afterSuccess, exit.Block), slices.Contains(afterFailure, exit.Block) && !hasOpaquePredicate:
			return false
		case c.readsErrorField(exit.Test):
			return c.readsResponseData(loop, exit.Test)
		}
		// Where a nil error ends the loop, the content that it rejects is an error.
		return repeatsFailure && (isErrorNilTest(exit) || (isCounted || c.constructsError(loop, exit)) && c.readsResponseData(loop, exit.Test))
	})
}

// readsErrorField reports whether test reads a field in which an API reports its errors, such as Success or ErrCode.
func (c *Classifier) readsErrorField(test ssa.Value) bool {
	return c.values.AnyInBackwardSlice(test, func(v ssa.Value) bool {
		field, ok := v.(*ssa.FieldAddr)
		return ok && !typesutil.IsError(typesutil.Deref(v.Type())) && catalog.ErrorField.MatchString(c.values.GetFieldRef(field.X.Type(), field.Field).Name)
	})
}

// constructsError reports whether loop creates an error on the paths that do not take exit.
func (c *Classifier) constructsError(loop *Loop, exit ssautil.Condition) bool {
	return slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		symbol := c.callees.FindCallee(call.Instr.Common())
		return symbol != nil && symbol.Spec.Is(catalog.WrapsError) && c.source.Graph.Dominates(ssautil.GetTerminator(exit.Block), call.Instr)
	})
}

// showsPolling reports whether the name of the function of loop, or a test among features, says that it waits for a remote state.
func (c *Classifier) showsPolling(loop *Loop, call *callee.CallSite, features catalog.EffectSet) bool {
	// A request that creates something does not ask for its progress, whichever state its response has.
	testsProgress := (features | loop.EffectSet).Has(catalog.ChecksProgress) && !c.program.SendsPost(call.CallEffects)
	return testsProgress || catalog.PollingFunc.MatchString(loop.fn.Ref.Name)
}

// pollsInCallee reports whether call returns an error while a remote job is pending, and loop then waits and repeats it.
func (c *Classifier) pollsInCallee(loop *Loop, call *callee.CallSite) bool {
	waits := c.HasSleep(loop) || c.findTicker(loop) != nil
	return waits && call.EffectSet.Has(catalog.ChecksProgress) && c.showsPolling(loop, call, 0) &&
		!c.MayRepeat(loop, call, simulate.StatusOK) && c.simulateInput(loop, call, simulate.RejectedContent).RepeatsCall
}

// repeatsOnFailure reports whether loop repeats call after an error, a server error or a rejection.
func (c *Classifier) repeatsOnFailure(loop *Loop, call *callee.CallSite) bool {
	failure := c.simulateInput(loop, call, anyFailure)
	if repeatsEveryFailure := failure.RepeatsCall && !failure.IsIndeterminate; repeatsEveryFailure {
		return true
	}
	if c.advancesReceiver(loop, call) {
		return false
	}
	mayRepeat := func(status int64) bool { return c.MayRepeat(loop, call, status) }
	repeatsServerError := c.maySend(call) && slices.ContainsFunc(simulate.ServerErrorStatuses, mayRepeat)
	if !c.refreshesCredentials(loop, call) && (failure.RepeatsCall || repeatsServerError || c.maySend(call) && mayRepeat(simulate.StatusTooManyRequests)) {
		return true
	}
	if repeatsErrorInContent := c.MayRepeat(loop, call, simulate.StatusOK) && !failure.RepeatsCall; repeatsErrorInContent && c.validatesContent(loop, call) {
		return true
	}
	// Repeating a call once with new credentials is part of authentication, but nothing ends an unlimited repetition.
	if !c.maySend(call) || repeatsServerError || !c.IsKnownToRepeat(loop, call, simulate.StatusUnauthorized) {
		return false
	}
	candidate := *loop
	candidate.Attempts = []*callee.CallSite{call}
	return c.IsUnlimited(&candidate)
}

// advancesReceiver reports whether loop, which repeats only some errors, replaces the receiver of call with no delay,
// as a concatenation of iterators does at the end of each.
func (c *Classifier) advancesReceiver(loop *Loop, call *callee.CallSite) bool {
	if !call.Instr.Common().IsInvoke() || call.Has(summary.OutboundCall) || loop.EffectSet.Has(catalog.Waits) {
		return false
	}
	receiver := c.values.ComputeAccessPath(call.Instr.Common().Value)
	return len(receiver.Fields) > 0 && slices.ContainsFunc(c.values.ListWrites(receiver.Root), func(write *valueflow.Write) bool {
		return write.Value != nil && slices.Equal(write.Fields, receiver.Fields) && loop.Contains(write.Instr.Block())
	})
}

// refreshesCredentials reports whether loop follows attempt with another outbound call, such as a token refresh, and never sleeps.
func (c *Classifier) refreshesCredentials(loop *Loop, attempt *callee.CallSite) bool {
	return !loop.EffectSet.Has(catalog.Waits) && slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		return call.Has(summary.OutboundCall) && c.source.Graph.Dominates(attempt.Instr, call.Instr)
	})
}

// isWatchLoop reports whether every iteration starts with a sleep, and a test of something other than an error
// lets only some iterations reach call.
func (c *Classifier) isWatchLoop(loop *Loop, call *callee.CallSite) bool {
	sleepsFirst := slices.ContainsFunc(loop.listSleeps(), func(sleep sleepCall) bool {
		return loop.sleepsInEveryIteration(sleep) && c.source.Graph.Dominates(sleep.instr, call.Instr)
	})
	if !sleepsFirst || loop.RunsInEveryIteration(call.Instr) {
		return false
	}
	return slices.ContainsFunc(ssautil.ListConditions(call.Instr.Block()), func(condition ssautil.Condition) bool {
		branch := condition.Block
		staysInLoop := loop.Contains(branch) && loop.Contains(branch.Succs[0]) && loop.Contains(branch.Succs[1])
		return staysInLoop && !isErrorNilTest(condition)
	})
}

// RepeatsClientErrors reports whether loop repeats an attempt after status 400, and not after that 4xx status alone.
func (c *Classifier) RepeatsClientErrors(loop *Loop) bool {
	return slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
		// The error of an unresolved call says nothing about the status, so the loop itself must test that.
		showsStatus := attempt.Has(summary.OutboundCall) || !c.MayRepeat(loop, attempt, simulate.StatusOK)
		return showsStatus && simulate.IncludesClientErrors(func(input simulate.Input) bool {
			return c.IsKnownToRepeat(loop, attempt, input.Status)
		})
	})
}

// repeatsOnlyRejections reports whether loop repeats an attempt only after the server has refused to process it.
func (c *Classifier) repeatsOnlyRejections(loop *Loop) bool {
	return simulate.IncludesOnlyRejections(func(input simulate.Input) bool {
		return slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool { return c.simulateInput(loop, attempt, input).RepeatsCall })
	})
}

// CanObserveOutcome reports whether the caller can learn whether call failed: from its results, a captured variable or its goroutine.
func CanObserveOutcome(call *callee.CallSite) bool {
	switch call.Instr.(type) {
	case *ssa.Call:
		signature := call.Instr.Common().Signature()
		hasErrorField := signature.Results().Len() == 1 && slices.ContainsFunc(typesutil.ListFields(signature.Results().At(0).Type()),
			func(field *types.Var) bool { return typesutil.IsError(field.Type()) })
		assignsCapturedError := len(simulate.ListCapturedErrors(call.Instr)) > 0
		return typesutil.ReturnsError(signature) || hasErrorField || assignsCapturedError || call.Has(summary.OutboundCall) && signature.Results().Len() > 0
	case *ssa.Go:
		return mayCallOut(call)
	}
	return false
}

// mayCallOut reports whether call leads to an outbound call, or to a caller's function that may make one.
func mayCallOut(call *callee.CallSite) bool {
	return call.Has(summary.OutboundCall) || call.Has(summary.IndirectCall)
}

// maySend is mayCallOut, extended to the operations behind an interface or a function value, which only the linker resolves.
func (c *Classifier) maySend(call *callee.CallSite) bool {
	if mayCallOut(call) {
		return true
	}
	if !call.EffectSet.Has(catalog.Unknown) || call.EffectSet.Has(catalog.Waits) || !CanObserveOutcome(call) {
		return false
	}
	symbol := c.callees.FindCallee(call.Instr.Common())
	return symbol == nil || symbol.Body != nil || call.Instr.Common().IsInvoke() && symbol.Spec == nil && !catalog.IsCloseName(symbol.Func.Name())
}
