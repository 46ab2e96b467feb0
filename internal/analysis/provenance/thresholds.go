package provenance

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// addTripThresholds adds the values that fn compares a breaker's counts with, if fn is a trip predicate.
func (s *sinkFinder) addTripThresholds(fn *source.FuncInfo) {
	counts := findCountsParam(fn.SSA)
	if counts == nil {
		return
	}
	isDefaultClosure := fn.Closure != nil && s.isInDefaultBranch(fn.Closure)
	if isDefaultClosure || slices.ContainsFunc(fn.Uses, s.isInDefaultBranch) {
		return
	}
	var group groupKey = fn
	if fn.Closure != nil {
		group = s.constructions.FindConstruction(fn.Closure)
	} else if len(fn.Uses) == 1 {
		group = s.findGroup(fn.Uses[0])
	}
	for instr := range ssautil.Instructions(fn.SSA) {
		comparison, ok := instr.(*ssa.BinOp)
		if !ok || !ssautil.IsComparison(comparison.Op) {
			continue
		}
		if threshold := s.evaluateThreshold(comparison, counts); threshold != nil {
			sink := summary.Sink{Name: catalog.TripPredicateField, Policy: catalog.Breaker, Role: catalog.Threshold, Value: threshold}
			s.addSink(sink, group, comparison)
		}
	}
}

// findCountsParam returns the parameter of a predicate on a breaker's counts, or nil if fn is none.
func findCountsParam(fn *ssa.Function) *ssa.Parameter {
	params, results := fn.Signature.Params(), fn.Signature.Results()
	if params.Len() != 1 || results.Len() != 1 || !typesutil.IsBasic(results.At(0).Type(), types.IsBoolean) {
		return nil
	}
	counts := fn.Params[len(fn.Params)-1]
	if spec, _ := typesutil.LookupTypeSpec(counts.Type()); spec == nil || spec.Role(0) != catalog.Threshold {
		return nil
	}
	return counts
}

// evaluateThreshold returns the part of comparison that does not depend on counts.
// It returns nil if comparison does not depend on counts, or has no such part.
func (s *sinkFinder) evaluateThreshold(comparison *ssa.BinOp, counts *ssa.Parameter) *term.Term {
	dependsOnCounts := func(v ssa.Value) bool {
		return s.Values.AnyInBackwardSlice(v, func(part ssa.Value) bool { return part == counts })
	}
	isLeftCount, isRightCount := dependsOnCounts(comparison.X), dependsOnCounts(comparison.Y)
	if !isLeftCount && !isRightCount {
		return nil
	}
	var threshold *term.Term
	for index, operand := range []ssa.Value{comparison.X, comparison.Y} {
		// A rate can also be a factor of one count: failures >= rate * requests.
		product, isBinary := ssautil.StripConversions(operand).(*ssa.BinOp)
		if isBinary && product.Op == token.MUL && isLeftCount && isRightCount {
			if operand = product.X; dependsOnCounts(operand) {
				operand = product.Y
			}
		}
		if dependsOnCounts(operand) {
			continue
		}
		if factor := s.Values.EvaluateOperand(operand, comparison, index); threshold == nil {
			threshold = factor
		} else {
			threshold = term.NewBinary(term.Multiply, threshold, factor, false)
		}
	}
	return threshold
}
