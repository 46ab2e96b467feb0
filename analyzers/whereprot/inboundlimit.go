package whereprot

import (
	"go/types"
	"net/http"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-WHERE-4",
	Summary: "Inbound requests are rate-limited at the gateway, not in the process.",
	Rationale: "Each replica counts independently, so the effective limit is the configured one times the number of " +
		"replicas, and it changes as they scale. Set the limit at the gateway, or keep the count in a shared store. " +
		"With no gateway in front, set `gateway: false`.",
	Exceptions:  "Limiters on outbound calls or log lines, and middleware whose counter is shared between replicas.",
	Limitations: "Limiters that are written by hand, or that a handler reaches through an interface.",
	Bad: `
func Router(orders http.Handler, perMinute int) http.Handler {
	return httprate.LimitByIP(perMinute, time.Minute)(orders)
}`,
	Good: `
func Router(orders http.Handler, perMinute int, shared httprate.LimitCounter) http.Handler {
	return httprate.Limit(perMinute, time.Minute, httprate.WithLimitCounter(shared))(orders)
}`,
	Inspect: inspectInboundLimits,
})

func inspectInboundLimits(pass *rule.Pass, code *model.Code) {
	if !code.Source.Settings.BehindGateway() {
		return
	}
	for _, fn := range code.Source.Functions {
		for _, limiter := range slices.Concat(listLimitingMiddleware(code, fn), listInboundRateChecks(code, fn)) {
			pass.Reportf(code.Source.FindRange(limiter), "%s limits inbound requests per replica, so the effective limit changes with the replica count; "+
				"set it at the gateway, or set gateway: false in the settings", code.Callees.FormatCallee(limiter))
		}
	}
}

// listLimitingMiddleware lists the calls in fn that create a library's rate-limiting middleware with an in-process counter.
func listLimitingMiddleware(code *model.Code, fn *source.FuncInfo) []ssa.Instruction {
	var constructions []ssa.Instruction
	for instr := range ssautil.Instructions(fn.SSA) {
		call, ok := instr.(*ssa.Call)
		if !ok {
			continue
		}
		symbol := code.Callees.FindCallee(call.Common())
		if symbol != nil && symbol.Spec.Is(catalog.InboundRateLimiter) && countsInProcess(code, code.Values.EvaluateResult(call, 0), symbol.Spec) {
			constructions = append(constructions, call)
		}
	}
	return constructions
}

// countsInProcess reports whether middleware, which has the catalog entry spec, is known to limit by an in-process counter.
func countsInProcess(code *model.Code, middleware *term.Term, spec *catalog.SymbolSpec) bool {
	if spec.Has(catalog.AcceptsAnyPolicy) {
		policies := code.Values.Terms.ResolveElements(term.FindArgument(spec, middleware.Args, catalog.NestedOptions))
		return policies.Contains(func(t *term.Term) bool { return t.Spec().Is(catalog.Constructor) && t.Spec().Policy == spec.Policy })
	}
	options := code.Requests.ReadOptions(middleware)
	return options.Unresolved == nil && !options.IsSet(catalog.SharedStore)
}

// listInboundRateChecks lists the queries of a rate limiter that decide whether fn, if it is a handler, serves its request.
func listInboundRateChecks(code *model.Code, fn *source.FuncInfo) []ssa.Instruction {
	if !fn.Ref.IsHandler {
		return nil
	}
	var checks []ssa.Instruction
	for _, call := range code.ListCallSites(fn) {
		// A callee that also sends, queries or runs a callback limits that operation, and not the request.
		limitsOwnOperation := call.EffectSet.Has(catalog.Outbound|catalog.DatabaseAccess) || call.Has(summary.IndirectCall)
		if !call.Has(summary.RateLimitCheck) || limitsOwnOperation || !controlsAdmission(code, fn, call) {
			continue
		}
		for _, effect := range call.Effects {
			if effect.Kind == summary.RateLimitCheck && !effect.Frames.HasContext(summary.Detached) {
				checks = append(checks, code.Source.GetInstruction(effect.Site))
			}
		}
	}
	return checks
}

// controlsAdmission reports whether check, a call in handler, admits or delays the inbound request as a whole.
func controlsAdmission(code *model.Code, handler *source.FuncInfo, check *callee.CallSite) bool {
	graph, result := code.Source.Graph, check.Instr.Value()
	// A check in a loop paces the iterations.
	if result == nil || graph.FindInnermostLoop(check.Instr.Block()) != nil {
		return false
	}
	forwardsRequest, sendsRequest := false, false
	for _, call := range code.ListCallSites(handler) {
		if graph.Precedes(check.Instr, call.Instr) {
			forwardsRequest = forwardsRequest || callsNextHandler(code, call)
			sendsRequest = sendsRequest || call.Has(summary.OutboundCall)
		}
	}
	waits := check.EffectSet.Has(catalog.Waits)
	switch {
	case !hasRejectingBranch(code, handler.SSA, result):
		// Without a branch, only a middleware that waits for the limiter affects the request.
		return waits && forwardsRequest
	case forwardsRequest, !sendsRequest:
		return true
	}
	// The limiter may protect the outbound call, unless the handler responds with 429.
	return !waits && typesutil.IsBasic(result.Type(), types.IsBoolean) && usesStatusTooManyRequests(handler.SSA)
}

// callsNextHandler reports whether call passes the request to the handler that a middleware wraps.
func callsNextHandler(code *model.Code, call *callee.CallSite) bool {
	if symbol := code.Callees.FindCallee(call.Instr.Common()); symbol != nil {
		return catalog.IsNextHandlerMethod(symbol.Func.Name())
	}
	return call.Has(summary.IndirectCall)
}

// hasRejectingBranch reports whether fn chooses between two separate operations by a condition that depends on result.
func hasRejectingBranch(code *model.Code, fn *ssa.Function, result ssa.Value) bool {
	graph := code.Source.Graph
	return slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		branch, ok := ssautil.GetTerminator(block).(*ssa.If)
		if !ok || !code.Values.AnyInBackwardSlice(branch.Cond, func(v ssa.Value) bool { return v == result }) {
			return false
		}
		// A limiter on log lines lets both successors continue with the same operation.
		thenBlock, elseBlock := block.Succs[0], block.Succs[1]
		rejoins := graph.Reaches(thenBlock, elseBlock) || graph.Reaches(elseBlock, thenBlock)
		return !rejoins && !isTelemetryBlock(code, thenBlock) && !isTelemetryBlock(code, elseBlock)
	})
}

// isTelemetryBlock reports whether block makes only telemetry calls, and then continues unconditionally.
func isTelemetryBlock(code *model.Code, block *ssa.BasicBlock) bool {
	isOtherCall := func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		if !ok {
			return false
		}
		symbol := code.Callees.FindCallee(call.Common())
		return symbol == nil || symbol.Effects != catalog.Telemetry
	}
	return ssautil.Is[*ssa.Jump](ssautil.GetTerminator(block)) && !slices.ContainsFunc(block.Instrs, isOtherCall)
}

func usesStatusTooManyRequests(fn *ssa.Function) bool {
	for instr := range ssautil.Instructions(fn) {
		for _, operand := range instr.Operands(nil) {
			if status, ok := ssautil.GetConstantNumber(*operand); ok && status == http.StatusTooManyRequests {
				return true
			}
		}
	}
	return false
}
