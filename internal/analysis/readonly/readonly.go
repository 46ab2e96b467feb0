// Package readonly recognizes the POST requests that change nothing: token requests, queries, searches and JSON-RPC calls.
//
// The evidence is the name of a client's operation, or a constant or struct tag in the backward slice of a call's arguments.
package readonly

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// maxVisitedValues bounds the backward slice of one call. Past it, the call may be read-only.
const maxVisitedValues = 400

// IsReadOnly reports whether the name or the arguments of call show that the requests which it leads to change nothing.
func IsReadOnly(callees *callee.Classifier, call ssa.CallInstruction) bool {
	if symbol := callees.FindCallee(call.Common()); symbol != nil && symbol.Operation != nil && isReadOnlyOperation(symbol) {
		return true
	}
	s := scanner{callees: callees, isVisited: map[ssa.Value]bool{}}
	for _, argument := range ssautil.ListArguments(call.Common()) {
		s.visit(argument)
	}
	return s.hasReadEvidence && !s.hasMutation || len(s.isVisited) >= maxVisitedValues
}

func isReadOnlyOperation(symbol *callee.Symbol) bool {
	name := symbol.Func.Name()
	if catalog.TokenOperation.MatchString(name) || symbol.Operation.Is(term.SDKOperation) && !catalog.WriteOperation.MatchString(name) {
		return true
	}
	return catalog.QueryMethod.MatchString(name) || catalog.ProbeMethod.MatchString(name)
}

// scanner walks a backward slice.
type scanner struct {
	callees                      *callee.Classifier
	isVisited                    map[ssa.Value]bool
	hasReadEvidence, hasMutation bool
}

func (s *scanner) visit(value ssa.Value) {
	if text := ssautil.GetConstantText(value); text != "" {
		s.hasReadEvidence = s.hasReadEvidence || catalog.ReadOnlyBody.MatchString(text) || catalog.ReadOnlyPath.MatchString(text) || catalog.GraphQLPath.MatchString(text)
		s.hasMutation = s.hasMutation || catalog.GraphQLMutation.MatchString(text)
	}
	instr, isInstruction := value.(ssa.Instruction)
	if !isInstruction || s.isVisited[value] || len(s.isVisited) >= maxVisitedValues || typesutil.IsContext(value.Type()) || isResponse(value) {
		return
	}
	s.isVisited[value] = true
	if conversion, ok := value.(*ssa.MakeInterface); ok {
		s.visitTags(conversion.X.Type())
	}
	s.visitOperands(instr)
	if !typesutil.IsScalar(value.Type()) || typesutil.HasUnderlying[*types.Map](value.Type()) || typesutil.IsPointer(value.Type()) {
		s.visitWrites(value)
	}
}

// isResponse reports whether value comes from an earlier request, whose arguments say nothing about this one.
func isResponse(value ssa.Value) bool {
	results, ok := value.Type().(*types.Tuple)
	return ok && results.Len() > 0 && typesutil.IsResponse(results.At(0).Type())
}

func (s *scanner) visitOperands(instr ssa.Instruction) {
	for _, operand := range instr.Operands(nil) {
		if *operand != nil {
			s.visit(*operand)
		}
	}
}

// visitWrites visits what the function puts into the variable, map, form or buffer container.
func (s *scanner) visitWrites(container ssa.Value) {
	for _, user := range ssautil.ListReferrers(container) {
		switch user := user.(type) {
		case *ssa.Store, *ssa.MapUpdate:
			s.visitOperands(user)
		case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeInterface:
			s.visit(user.(ssa.Value))
		case *ssa.Call:
			if symbol := s.callees.FindCallee(user.Common()); symbol != nil && symbol.Effects == catalog.Pure && !symbol.IsOutbound() {
				s.visit(user)
			}
		}
	}
}

// visitTags looks at the names under which an encoder writes the fields of a struct.
func (s *scanner) visitTags(t types.Type) {
	if fields, ok := typesutil.Deref(t).Underlying().(*types.Struct); ok {
		tags := make([]string, fields.NumFields())
		for i := range tags {
			tags[i] = fields.Tag(i)
		}
		s.hasReadEvidence = s.hasReadEvidence || slices.ContainsFunc(tags, catalog.ReadOnlyBody.MatchString)
	}
}
