package provenance

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

// groupKey identifies the settings that one finding covers. It is a construction where there is one, and
// otherwise the instruction, loop, parameter, function or field through which they reach the policy.
type groupKey any

// flow is a sink, restated for one point of its trace.
type flow struct {
	summary.Sink
	group groupKey
	// user is the instruction that consumes the value. It may be nil.
	user ssa.Instruction
}

// rootFlow is a flow at the start of its trace, in the function owner.
type rootFlow struct {
	flow
	owner *source.FuncInfo
}

// findGroup returns the group of the settings that instr supplies.
func (s *stages) findGroup(instr ssa.Instruction) groupKey {
	if constructed := s.constructions.FindConstructionAt(instr); constructed != nil {
		return constructed
	}
	return instr
}

// instantiateSink restates a sink of callee for call. Receiver holds the bound receiver of a method value.
func (s *stages) instantiateSink(sink summary.Sink, callee *source.FuncInfo, receiver []*term.Term, call ssa.CallInstruction) flow {
	args := slices.Concat(receiver, s.Values.EvaluateArguments(call))
	sink.Value = s.Values.Terms.NewSubstitution(callee.Summary.Owner, args, nil).Apply(sink.Value)
	instantiated := flow{Sink: sink, group: call, user: call}
	if result := call.Value(); result != nil {
		instantiated.group = s.constructions.FindConstruction(result)
	}
	return instantiated
}
