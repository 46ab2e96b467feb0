package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// isInWorkerLoop reports whether instr is in a loop that takes its jobs from a long-lived channel.
// A loop that starts a goroutine for each job bounds nothing.
func (s *Summarizer) isInWorkerLoop(instr ssa.Instruction) bool {
	if call, ok := instr.(*ssa.Call); ok {
		if symbol := s.Callees.FindCallee(call.Common()); symbol != nil && symbol.Func.Name() == catalog.SpawnMethod {
			return false
		}
	} else if ssautil.Is[*ssa.Go](instr) {
		return false
	}
	return slices.ContainsFunc(s.Loops.ListLoops(s.Source.GetFunc(instr.Parent())), func(loop *retryloop.Loop) bool {
		return !loop.IsRetry() && loop.Contains(instr.Block()) && slices.ContainsFunc(loop.ListReceivedChannels(), s.isJobQueue)
	})
}

// isJobQueue reports whether channel carries data, and is not that of one fan-out, which creates and closes it.
func (s *Summarizer) isJobQueue(channel ssa.Value) bool {
	channelType, ok := channel.Type().Underlying().(*types.Chan)
	if !ok || typesutil.IsTime(channelType.Elem()) || typesutil.IsError(channelType.Elem()) || ssautil.FormatChannelElement(channel) == "struct{}" {
		return false
	}
	path := s.Values.ComputeAccessPath(channel)
	return len(path.Fields) > 0 || ssautil.Is[*ssa.Global](path.Root) || !s.IsClosedChannel(channel)
}

// WaitsForMemory reports whether scope is a retry that does no I/O, and reads memory that another goroutine changes.
func (s *Summarizer) WaitsForMemory(scope *invoke.Scope) bool {
	performsIO := scope.Inner.EffectSet.Has(catalog.Outbound | catalog.Unknown | catalog.DatabaseAccess | catalog.DatabaseSetup)
	if performsIO || len(scope.Inner.Effects) > 0 || scope.Callback == nil || !scope.Frames.HasPolicy(catalog.Retry) {
		return false
	}
	isVisited := map[*source.FuncInfo]bool{}
	var maySynchronize func(*source.FuncInfo) bool
	maySynchronize = func(fn *source.FuncInfo) bool {
		if !fn.IsLocal() || isVisited[fn] {
			// A summary does not say what its function reads.
			return fn.IsImported()
		}
		isVisited[fn] = true
		return slices.ContainsFunc(s.ListCallSites(fn), func(call *callee.CallSite) bool {
			symbol := s.Callees.FindCallee(call.Instr.Common())
			if symbol == nil {
				return maySynchronize(s.Source.FindBody(s.Values.Evaluate(call.Instr.Common().Value)))
			}
			return catalog.IsSynchronizationPackage(typesutil.GetPackagePath(symbol.Func)) || maySynchronize(symbol.Body)
		})
	}
	return maySynchronize(s.Source.FindBody(scope.Callback))
}
