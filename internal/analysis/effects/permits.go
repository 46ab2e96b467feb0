package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// maxAcquiredPermits bounds the permits that one function acquires for its caller. Dropping one can only add a finding.
const maxAcquiredPermits = 4

// listPermitRegions finds where a function holds a permit of a bulkhead or of a two-step breaker.
func (s *Summarizer) listPermitRegions(state *funcState) []region {
	var regions []region
	graph := s.Source.Graph
	for acquire := range ssautil.Instructions(state.fn.SSA) {
		frames, releases := s.FindPermit(state.fn, acquire)
		if len(frames) == 0 {
			continue
		}
		start := skipNilTest(acquire)
		covers := func(call *callee.CallSite) bool {
			isReleasedBefore := slices.ContainsFunc(releases, func(release ssa.Instruction) bool {
				isImmediate := !ssautil.Is[*ssa.Defer](release) && release.Parent() == acquire.Parent()
				return isImmediate && graph.Dominates(acquire, release) && graph.Dominates(release, call.Instr)
			})
			return call.Instr != acquire && graph.Dominates(start, call.Instr) && graph.Precedes(acquire, call.Instr) && !isReleasedBefore
		}
		regions = append(regions, region{frames: frames.WithSite(s.Source.GetSite(acquire)), start: acquire, covers: covers})
	}
	return regions
}

// FindPermitFrames returns the policies whose permit the instruction acquire, in fn, acquires.
func (s *Summarizer) FindPermitFrames(fn *source.FuncInfo, acquire ssa.Instruction) summary.Frames {
	frames, _ := s.FindPermit(fn, acquire)
	return frames
}

// FindPermit is FindPermitFrames, with the instructions that release such a permit.
func (s *Summarizer) FindPermit(fn *source.FuncInfo, acquire ssa.Instruction) (frames summary.Frames, releases []ssa.Instruction) {
	if channel, releases := s.channels.findPermitChannel(acquire); channel != nil {
		permit := term.NewUninterpretedCall(term.PermitKey, []*term.Term{s.Values.Evaluate(channel)}, s.Source.GetSite(acquire))
		return summary.NewFrames(catalog.Bulkhead, permit), releases
	}
	call, ok := acquire.(*ssa.Call)
	if !ok {
		return nil, nil
	}
	switch symbol := s.Callees.FindCallee(call.Common()); {
	case symbol == nil:
	case symbol.Spec.Is(catalog.AcquiresPermit):
		for _, other := range s.ListCallSites(fn) {
			if s.isRelease(other.Instr) {
				releases = append(releases, other.Instr)
			}
		}
		permit := s.Values.NewLibraryCall(symbol, s.Values.EvaluateArguments(call), s.Source.GetSite(call))
		return summary.NewFrames(symbol.Spec.Policy, permit), releases
	case symbol.Body != nil && len(symbol.Body.Summary.AcquiredPermits) > 0:
		substitution := s.Values.Terms.NewSubstitution(symbol.Body.Summary.Owner, s.Values.EvaluateArguments(call), nil)
		return substitution.ApplyToFrames(symbol.Body.Summary.AcquiredPermits, nil).WithSite(nil), nil
	}
	return nil, nil
}

func (s *Summarizer) isRelease(call ssa.CallInstruction) bool {
	symbol := s.Callees.FindCallee(call.Common())
	return symbol != nil && symbol.Spec.Is(catalog.ReleasesPermit)
}

// skipNilTest returns the branch of "if policy != nil" directly around acquire, or else acquire.
func skipNilTest(acquire ssa.Instruction) ssa.Instruction {
	if conditions := ssautil.ListConditions(acquire.Block()); len(conditions) > 0 {
		if value, isNil := conditions[0].MatchNilTest(); value != nil && !isNil && !typesutil.IsError(value.Type()) {
			return ssautil.GetTerminator(conditions[0].Block)
		}
	}
	return acquire
}

// listAcquiredPermits lists the permits that a function acquires on behalf of its caller.
func (s *Summarizer) listAcquiredPermits(state *funcState, permits []region) summary.Frames {
	usesPermitItself := slices.ContainsFunc(state.calls, func(call *callee.CallSite) bool {
		mayRelease := s.Callees.FindCallee(call.Instr.Common()) == nil || s.isRelease(call.Instr)
		defersRelease := len(permits) > 0 && ssautil.Is[*ssa.Defer](call.Instr) && mayRelease
		return runsOperation(call) || call.EffectSet.Has(catalog.DatabaseAccess) || defersRelease
	})
	if usesPermitItself {
		return nil
	}
	var frames summary.Frames
	for _, permit := range permits {
		frames = append(frames, permit.frames...)
	}
	if fn := state.fn.SSA; len(frames) == 0 && s.Callees.IsBreakerMethod(fn.Signature) && isAdmissionCheck(fn.Signature) {
		return summary.NewFrames(catalog.Breaker, s.Values.Evaluate(fn.Params[0]))
	}
	return frames[:min(len(frames), maxAcquiredPermits)]
}

// isAdmissionCheck reports whether a method of a breaker with this signature can tell its caller whether to proceed.
func isAdmissionCheck(signature *types.Signature) bool {
	results := signature.Results()
	return typesutil.ReturnsError(signature) || results.Len() == 1 && typesutil.IsBasic(results.At(0).Type(), types.IsBoolean)
}
