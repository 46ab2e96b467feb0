// Package blocking finds the calls that a function waits for, and says what it makes of their failure.
//
// A failure is followed forward through one function, by data and control dependence, until it reaches a
// result or the status of a response. It is not followed into the fields of a struct. Where that loses it,
// the function counts as tolerating the failure, which proves no finding.
package blocking

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// Analyzer analyzes the calls of one package.
type Analyzer struct {
	source  *source.Package
	callees *callee.Classifier
	values  *valueflow.Evaluator

	propagations    map[ssa.CallInstruction]summary.Propagation
	hasErrorStatus  map[*ssa.Function]bool
	dispatchesPaths map[*ssa.Function]bool
}

// NewAnalyzer returns an Analyzer for pkg.
func NewAnalyzer(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator) *Analyzer {
	return &Analyzer{
		source: pkg, callees: callees, values: values,
		propagations: map[ssa.CallInstruction]summary.Propagation{}, hasErrorStatus: map[*ssa.Function]bool{}, dispatchesPaths: map[*ssa.Function]bool{},
	}
}

// ListInherited lists the blocking calls that a function gets from call: the call itself, or those of its callee.
func (a *Analyzer) ListInherited(call *callee.CallSite) []summary.BlockingCall {
	calls := call.BlockingCalls
	if own, ok := a.Classify(call.Instr); ok && len(calls) == 0 {
		calls = []summary.BlockingCall{own}
	}
	if len(calls) == 0 {
		return nil
	}
	return summary.PropagateBlockingCalls(calls, a.source.GetSite(call.Instr), a.GetPropagation(call.Instr))
}

// Classify reports whether call itself is a constant sleep or a database call. The result has no site.
func (a *Analyzer) Classify(call ssa.CallInstruction) (own summary.BlockingCall, ok bool) {
	symbol := a.callees.FindCallee(call.Common())
	if symbol == nil || symbol.Body != nil || symbol.IsOutbound() {
		return own, false
	}
	if symbol.Spec.Is(catalog.Sleeps) && IsSleep(call, symbol) {
		duration, isConstant := a.values.Terms.EvaluateNumber(a.values.Evaluate(call.Common().Args[0]))
		return summary.BlockingCall{Kind: summary.BlockingSleep, Duration: duration}, isConstant
	}
	return summary.BlockingCall{Kind: summary.BlockingQuery}, a.isDatabaseCall(symbol)
}

// IsSleep reports whether call, of symbol, sleeps or starts a timer that a bare receive waits for.
func IsSleep(call ssa.CallInstruction, symbol *callee.Symbol) bool {
	importPath, name := typesutil.GetPackagePath(symbol.Func), symbol.Func.Name()
	if symbol.IsMethod() || call.Value() == nil || !catalog.IsTimerChannelFunc(importPath, name) {
		return catalog.IsSleepFunc(importPath, name)
	}
	return slices.ContainsFunc(ssautil.ListReferrers(call.Value()), func(user ssa.Instruction) bool {
		receive, ok := user.(*ssa.UnOp)
		return ok && receive.Op == token.ARROW
	})
}

// isDatabaseCall leaves out an interface that only its name makes a repository, since it may be in memory.
func (a *Analyzer) isDatabaseCall(symbol *callee.Symbol) bool {
	const databaseEffects = catalog.DatabaseAccess | catalog.DatabaseSetup
	if !symbol.Effects.Has(databaseEffects) {
		return false
	}
	receiverName, isAbstract := "", false
	if receiver := typesutil.FindReceiver(symbol.Func.Signature()); receiver != nil {
		receiverName, isAbstract = receiver.Name(), types.IsInterface(receiver.Type()) && a.callees.GetRole(receiver.Type()) != callee.StorageType
	}
	isLibrary := catalog.LookupPackageEffects(typesutil.GetPackagePath(symbol.Func)).Has(databaseEffects)
	return (isLibrary || !isAbstract) && catalog.IsDatabaseRoundTrip(receiverName, symbol.Func.Name())
}

// GetPropagation says how the function that contains call depends on it.
func (a *Analyzer) GetPropagation(call ssa.CallInstruction) summary.Propagation {
	propagation, isKnown := a.propagations[call]
	if !isKnown {
		propagation = a.computePropagation(call)
		a.propagations[call] = propagation
	}
	return propagation
}

func (a *Analyzer) computePropagation(call ssa.CallInstruction) summary.Propagation {
	if ssautil.Is[*ssa.Go](call) || isOptional(call) {
		return 0
	}
	if IsGroupSpawn(a.callees.FindCallee(call.Common())) {
		if call = a.findGroupWait(call); call == nil {
			return 0
		}
	}
	if call.Value() == nil || a.servesOtherPath(call) {
		return summary.AwaitsCall
	}
	return summary.AwaitsCall | a.traceFailure(call.Value())
}

// isOptional reports whether a boolean parameter guards call, so that a caller's constant may rule it out.
func isOptional(call ssa.Instruction) bool {
	return slices.ContainsFunc(ssautil.ListConditions(call.Block()), func(condition ssautil.Condition) bool {
		if load, ok := condition.Test.(*ssa.UnOp); ok {
			return ssautil.Is[*ssa.FreeVar](load.X)
		}
		return ssautil.Is[*ssa.Parameter](condition.Test)
	})
}

// IsGroupSpawn reports whether symbol, which may be nil, runs its callback in a goroutine of a group.
func IsGroupSpawn(symbol *callee.Symbol) bool {
	return symbol != nil && symbol.Spec.Is(catalog.RunsCallback) && catalog.IsGroupSpawnName(symbol.Func.Name())
}

// findGroupWait returns the call that waits for the goroutine that spawn starts, or nil.
func (a *Analyzer) findGroupWait(spawn ssa.CallInstruction) ssa.CallInstruction {
	for instr := range ssautil.Instructions(spawn.Parent()) {
		if call, ok := instr.(*ssa.Call); ok && a.source.Graph.Precedes(spawn, call) {
			if symbol := a.callees.FindCallee(call.Common()); symbol != nil && symbol.Func.Name() == catalog.WaitMethod {
				return call
			}
		}
	}
	return nil
}

// servesOtherPath reports whether call is in a handler that tells health paths apart, outside its branch for liveness.
func (a *Analyzer) servesOtherPath(call ssa.Instruction) bool {
	fn := call.Parent()
	if !a.source.GetFunc(fn).Ref.IsHandler {
		return false
	}
	dispatches, isKnown := a.dispatchesPaths[fn]
	if !isKnown {
		dispatches = slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool { return len(listMatchedHealthPaths(block)) > 0 })
		a.dispatchesPaths[fn] = dispatches
	}
	return dispatches && !catalog.LivenessRoute.MatchString(FindMatchedHealthPath(call.Block()))
}

// FindMatchedHealthPath returns a health path if control reaches block only after a value has equaled one, or else "".
// Of several, it prefers that of liveness.
func FindMatchedHealthPath(block *ssa.BasicBlock) string {
	for ; block != nil; block = block.Idom() {
		// A case with several paths has one predecessor for each.
		if paths := listMatchedHealthPaths(block); len(paths) > 0 && len(paths) == len(block.Preds) {
			return paths[max(0, slices.IndexFunc(paths, catalog.LivenessRoute.MatchString))]
		}
	}
	return ""
}

// listMatchedHealthPaths lists the health paths that a value equals on the edges into block.
func listMatchedHealthPaths(block *ssa.BasicBlock) (paths []string) {
	for _, from := range block.Preds {
		text := ssautil.FindEdgeCondition(from, block).MatchTextEquality()
		if text != "" && text[0] == '/' && catalog.HealthPath.MatchString(text) {
			paths = append(paths, text)
		}
	}
	return paths
}
