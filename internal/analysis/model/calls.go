package model

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// listCalls lists the package's outbound calls, each with the paths from the package's entry points.
func (c *Code) listCalls() []*callpath.Call {
	var calls []*callpath.Call
	callsBySite := map[*ref.Site]*callpath.Call{}
	addPath := func(entry *source.FuncInfo, effect *summary.Effect) {
		if !c.IsOwnOutboundCall(effect) || effect.Site.Func.IsLowLevelClient {
			return
		}
		call := callsBySite[effect.Site]
		if call == nil {
			call = c.describeCall(effect)
			callsBySite[effect.Site], calls = call, append(calls, call)
		}
		path := c.Describer.DescribePath(entry.Ref, effect)
		path.IsExempt = path.IsExempt || c.isOneShot(entry, path)
		call.AddPath(path)
		call.AddOperation(c.Describer.DescribeOperation(path, effect))
	}
	for _, fn := range c.Source.Functions {
		if c.EntryPoints.IsEntryPoint(fn) {
			for _, effect := range slices.Concat(fn.Summary.Effects, c.listReturnedClosureEffects(fn)) {
				addPath(fn, effect)
			}
		}
	}
	// A function that nothing is seen to run may run under any policy. So may a call that a bound cut from its callers.
	for _, fn := range c.Source.Functions {
		hasUnknownCaller := !c.IsReached(fn) && !c.EntryPoints.IsEntryPoint(fn)
		for _, effect := range fn.Summary.Effects {
			isUnlisted := effect.Site != nil && effect.Site.Func == fn.Ref && callsBySite[effect.Site] == nil
			if hasUnknownCaller || isUnlisted && (!c.IsReached(fn) || len(c.Source.Limits) > 0) {
				addPath(fn, effect.Wrap(summary.PolicyFrame{Context: summary.UnknownExecutor}))
			}
		}
	}
	return calls
}

// listImportedCalls lists the entry points that make an outbound call through a static call into another package.
func (c *Code) listImportedCalls() []callpath.ImportedCall {
	var calls []callpath.ImportedCall
	for _, fn := range c.Source.Functions {
		if !c.EntryPoints.IsEntryPoint(fn) {
			continue
		}
		for _, effect := range fn.Summary.Effects {
			if effect.Kind != summary.OutboundCall || effect.Site == nil || !effect.Is(summary.InOtherPackage) {
				continue
			}
			if call, isCall := c.Source.GetInstruction(effect.Site).(ssa.CallInstruction); isCall && call.Common().StaticCallee() != nil {
				callee, path := call.Common().StaticCallee(), c.Describer.DescribePath(fn.Ref, effect)
				path.IsExempt = path.IsExempt || c.isOneShot(fn, path)
				calls = append(calls, callpath.ImportedCall{CalleeID: cmp.Or(callee.Origin(), callee).String(), Operation: c.Describer.DescribeOperation(path, effect)})
			}
		}
	}
	return slices.Compact(calls)
}

func (c *Code) describeCall(effect *summary.Effect) *callpath.Call {
	instr, isRPC := c.Source.GetInstruction(effect.Site), c.Requests.GetRequest(effect.Call).IsRPC()
	return &callpath.Call{
		Range: c.Source.FindRange(instr), Callee: c.Callees.FormatCallee(instr), System: c.Callees.FindSystem(instr.Parent(), isRPC),
		IsRPC: isRPC, IsHandBuilt: !isRPC && effect.Call.Name != term.OperationKey && effect.Call.Definition == effect.Site,
	}
}

// isOneShot reports whether path runs only in a program or subcommand that serves nothing.
func (c *Code) isOneShot(entry *source.FuncInfo, path *callpath.Path) bool {
	isCommand := entry.Ref.IsCommand || path.Kinds.Context.Has(summary.Command)
	return c.EntryPoints.IsOneShot || isCommand && !entry.Summary.EffectSet.Has(catalog.ServesRequests) && !c.EntryPoints.RunsForever(entry)
}

// listReturnedClosureEffects lists the effects of the functions that entry returns, as a value or in exported fields.
func (c *Code) listReturnedClosureEffects(entry *source.FuncInfo) []*summary.Effect {
	results := entry.SSA.Signature.Results()
	if results.Len() == 0 || !mayHoldFunction(results.At(0).Type()) {
		return nil
	}
	var effects []*summary.Effect
	for _, result := range c.Values.ComputeResults(entry)[0].Alternatives() {
		candidates := []*term.Term{result}
		for _, field := range result.Fields {
			if token.IsExported(field.Name) {
				candidates = append(candidates, field.Value)
			}
		}
		for _, function := range candidates {
			isTransport := function.Op == term.OpFunc && function.Func != nil && function.Func.InTransport
			if invoke.IsCallable(function) && !isTransport && !c.Callees.IsHandlerValue(function) {
				effects = append(effects, c.Invoker.Invoke(function, nil, nil).Effects...)
			}
		}
	}
	return effects
}

func mayHoldFunction(t types.Type) bool {
	isExportedFunc := func(field *types.Var) bool { return field.Exported() && typesutil.IsFunc(field.Type()) }
	return !typesutil.IsScalar(t) && (typesutil.IsFunc(t) || types.IsInterface(t) || slices.ContainsFunc(typesutil.ListFields(t), isExportedFunc))
}

func (c *Code) listRetriedCalls() []*callpath.RetriedCall {
	var calls []*callpath.RetriedCall
	isListed := map[callpath.RetriedCall]bool{}
	for _, fn := range c.Source.Functions {
		for _, call := range slices.Concat(c.ListCallSites(fn), c.ListCompositions(fn)) {
			for _, effect := range call.Effects {
				if retried, ok := c.Describer.DescribeRetriedCall(c.Source.GetSite(call.Instr), effect); ok && !isListed[retried] {
					isListed[retried], calls = true, append(calls, &retried)
				}
			}
		}
	}
	return calls
}

func (c *Code) listEntryPoints() []*callpath.EntryPoint {
	var entryPoints []*callpath.EntryPoint
	for _, route := range c.EntryPoints.ListRoutes() {
		entry := &callpath.EntryPoint{
			Handler: route.Handler, Name: route.Name, Path: route.Path, IsHealth: route.IsHealth, IsBranch: route.IsBranch, EffectSet: route.EffectSet,
			IsHelper: route.IsHelper, BlockingCalls: c.Describer.DescribeBlockingCalls(route.BlockingCalls),
		}
		for _, effect := range route.Effects {
			if site := cmp.Or(route.Site, effect.Site); effect.Kind == summary.OutboundCall && site != nil {
				path := c.Describer.DescribePath(route.Handler, effect)
				entry.Calls = append(entry.Calls, c.Describer.DescribeEntryCall(path, effect, site))
			}
		}
		entryPoints = append(entryPoints, entry)
	}
	return entryPoints
}
