package model

import (
	"go/token"
	"go/types"
	"net/http"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// listClientScopes returns a scope for each call through a client whose library runs policies by itself.
func (c *Code) listClientScopes() []*invoke.Scope {
	var scopes []*invoke.Scope
	for _, fn := range c.Source.Functions {
		for _, call := range c.ListCallSites(fn) {
			for _, effect := range call.Effects {
				if effect.Kind != summary.OutboundCall || effect.Is(summary.InOtherPackage) || c.Source.GetInstruction(effect.Site) != call.Instr {
					continue
				}
				if scope := c.Describer.NewClientScope(effect); scope != nil {
					scopes = append(scopes, scope)
				}
			}
		}
	}
	return scopes
}

func (c *Code) listRegions() []*callpath.Region {
	var regions []*callpath.Region
	isInJob, isOnRequestPath := c.classifyFrameSites()
	for _, scope := range c.AllScopes {
		region := c.Describer.DescribeRegion(scope)
		if region == nil {
			continue
		}
		region.IsInJob, region.IsOnRequestPath = isInJob[scope.Site], isOnRequestPath[scope.Site]
		region.WaitsForMemory = c.WaitsForMemory(scope)
		region.IgnoresStatus = region.IgnoresStatus && !c.readsStatus(scope, region)
		region.ClientErrorResult = c.computeClientErrorResult(scope)
		if region.ClientErrorResult == summary.PlainError && scope.Callback != nil {
			region.AcceptsNotFound = !c.Simulator.SimulateResult(c.Source.FindBody(scope.Callback), simulate.Input{Status: http.StatusNotFound}).IsError()
		}
		if call, ok := c.Source.GetInstruction(scope.Site).(*ssa.Call); ok {
			region.IsComposed = typesutil.IsFunc(call.Type())
		}
		c.describeRetriedOutcomes(scope, region)
		regions = append(regions, region)
	}
	return regions
}

// classifyFrameSites finds the sites of the retries that belong to a scheduled job, and of the policies that a handler reaches.
func (c *Code) classifyFrameSites() (isInJob, isOnRequestPath map[*ref.Site]bool) {
	isInJob, isOnRequestPath = map[*ref.Site]bool{}, map[*ref.Site]bool{}
	for _, fn := range c.Source.Functions {
		for _, effect := range fn.Summary.Effects {
			var scheduler *ref.Site
			for i, frame := range effect.Frames {
				if frame.Context.Has(summary.Scheduled) {
					scheduler = frame.Site
				} else if frame.Policy == catalog.Retry && c.belongsToJob(frame.Site, scheduler) {
					isInJob[frame.Site] = true
				}
				if fn.Ref.IsHandler && !effect.Frames[:i].HasContext(summary.Detached) {
					isOnRequestPath[frame.Site] = true
				}
			}
			// The policies of a transport are on the request path if the request's context reaches them.
			isInHandler := fn.Ref.IsHandler && effect.Kind == summary.OutboundCall && !effect.Frames.HasContext(summary.Detached)
			if isInHandler && !c.Requests.ComputeCallContext(effect.Call).IsRootedAtBackground {
				for _, frame := range c.Policies.GetTransportChain(effect.Call).Frames {
					isOnRequestPath[frame.Site] = true
				}
			}
		}
	}
	return isInJob, isOnRequestPath
}

// belongsToJob reports whether the retry is that of the job which scheduler runs, rather than of an adapter that the job calls.
func (c *Code) belongsToJob(retry, scheduler *ref.Site) bool {
	if retry == nil || scheduler == nil {
		return false
	}
	owner, schedulerOwner := retry.Func.FindOutermost(), scheduler.Func.FindOutermost()
	isJobHelper := !token.IsExported(owner.Name) && (owner.Receiver == "" || owner.Receiver == schedulerOwner.Receiver)
	return owner == schedulerOwner || isJobHelper || c.isJobMethod(c.Source.GetFuncByRef(owner))
}

// isJobMethod reports whether a scheduler runs fn, or a method of the same type that fn was extracted from.
func (c *Code) isJobMethod(fn *source.FuncInfo) bool {
	isVisited := map[*source.FuncInfo]bool{}
	for caller := fn; caller != nil && !isVisited[caller] && caller.Ref.Receiver == fn.Ref.Receiver; caller = c.Source.FindSoleCaller(caller) {
		if c.GetBackgroundContext(caller).Has(summary.Scheduled) {
			return true
		}
		isVisited[caller] = true
	}
	return false
}

// listImportedBreakers lists the breakers that another package runs for a handler of this one.
func (c *Code) listImportedBreakers() []*callpath.Region {
	var regions []*callpath.Region
	for _, fn := range c.Source.Functions {
		for _, effect := range fn.Summary.Effects {
			if !fn.Ref.IsHandler || effect.Kind != summary.OutboundCall || !effect.Is(summary.InOtherPackage) {
				continue
			}
			for i, frame := range effect.Frames {
				if frame.Policy != catalog.Breaker || frame.Site != effect.Site || effect.Frames[:i].HasContext(summary.Detached) {
					continue
				}
				call := c.Describer.DescribeOutboundCall(effect)
				regions = append(regions, &callpath.Region{
					Range: call.Range, Policies: c.Policies.ListPolicies(summary.Frames{frame}), Calls: []callpath.OutboundCall{call},
					EffectSet: fn.Summary.EffectSet, IsCancelable: !c.Requests.ComputeCallContext(effect.Call).IsRootedAtBackground, IsOnRequestPath: true,
				})
			}
		}
	}
	return regions
}

// readsStatus reports whether the policies of scope can learn the status of a response.
func (c *Code) readsStatus(scope *invoke.Scope, region *callpath.Region) bool {
	if acquire := c.Source.GetInstruction(scope.Site); scope.Callback == nil && acquire != nil && c.reportsResultBeforeStatus(acquire) {
		return false
	}
	features := scope.Inner.EffectSet
	if scope.Callback == nil || !scope.IsDirect {
		features |= scope.SurroundingEffects
	}
	if features.Has(catalog.ReadsStatusCode) {
		return true
	}
	// A breaker that classifies errors also reads the status of a response that its callback returns.
	breaker := region.FindPolicy(catalog.Breaker)
	if scope.Callback == nil || breaker == nil || !breaker.ClassifiesErrors {
		return false
	}
	body := c.Source.FindBody(scope.Callback)
	if !body.IsLocal() || body.SSA.Signature.Results().Len() != 2 {
		return false
	}
	result := body.SSA.Signature.Results().At(0).Type()
	status, _, _ := types.LookupFieldOrMethod(result, true, nil, catalog.StatusMember)
	return status != nil || types.IsInterface(result)
}

// reportsResultBeforeStatus reports whether the two-step breaker at acquire receives the result before anything reads the status.
func (c *Code) reportsResultBeforeStatus(acquire ssa.Instruction) bool {
	fn := c.Source.GetFunc(acquire.Parent())
	calls := c.ListCallSites(fn)
	var reports []ssa.Instruction
	for _, call := range calls {
		if common := call.Instr.Common(); !common.IsInvoke() && c.Values.Evaluate(common.Value).Definition == c.Source.GetSite(acquire) {
			reports = append(reports, call.Instr)
		}
	}
	if len(reports) == 0 || len(fn.SSA.AnonFuncs) > 0 {
		return false
	}
	precedesReport := func(read ssa.Instruction) bool {
		return slices.ContainsFunc(reports, func(report ssa.Instruction) bool { return c.Source.Graph.Precedes(read, report) })
	}
	for instr := range ssautil.Instructions(fn.SSA) {
		if c.FindReferencedFeatures(instr).Has(catalog.ReadsStatusCode) && precedesReport(instr) {
			return false
		}
	}
	return !slices.ContainsFunc(calls, func(call *callee.CallSite) bool {
		return call.EffectSet.Has(catalog.ReadsStatusCode) && precedesReport(call.Instr)
	})
}

// computeClientErrorResult returns the kind of error that the operation of scope returns for a 4xx response.
func (c *Code) computeClientErrorResult(scope *invoke.Scope) summary.ValueKind {
	if scope.Site.IsLoop() {
		if c.Loops.RepeatsClientErrors(c.Loops.FindLoopAt(scope.Site)) {
			return summary.PlainError
		}
		return summary.Independent
	}
	if scope.Callback == nil {
		return summary.Independent
	}
	body := c.Source.FindBody(scope.Callback)
	if innerFrames := scope.Frames[scope.Frames.IndexPolicy(catalog.Protections)+1:]; body != nil && innerFrames.HasContext(summary.FiltersErrors) {
		return summary.Indeterminate
	}
	return c.Simulator.ComputeClientErrorResult(body)
}
