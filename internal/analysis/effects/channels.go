package effects

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// channelIndex lists how a package uses its channels as semaphores, and which ones it closes.
type channelIndex struct {
	source *source.Package
	values *valueflow.Evaluator
	// uses is keyed by the channel's named type, or else by its access path's key.
	uses map[any]*channelUses
	// closedElementTypes holds the element types of the data channels that the package closes.
	closedElementTypes map[string]bool
}

// channelUses lists the sends and receives of tokens: values that carry no information.
type channelUses struct{ sends, receives []ssa.Instruction }

type tokenOperation struct {
	channel ssa.Value
	isSend  bool
}

func newChannelIndex(pkg *source.Package, values *valueflow.Evaluator) *channelIndex {
	x := &channelIndex{source: pkg, values: values, uses: map[any]*channelUses{}, closedElementTypes: map[string]bool{}}
	for _, fn := range pkg.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			if call, ok := instr.(ssa.CallInstruction); ok && ssautil.GetBuiltinName(call.Common()) == "close" {
				// Closing a chan struct{} is a signal, and says nothing about other channels of that type.
				element := ssautil.FormatChannelElement(call.Common().Args[0])
				x.closedElementTypes[element] = element != "struct{}"
			}
			for _, operation := range listTokenOperations(instr) {
				if uses := x.getUses(operation.channel); operation.isSend {
					uses.sends = append(uses.sends, instr)
				} else {
					uses.receives = append(uses.receives, instr)
				}
			}
		}
	}
	return x
}

func (x *channelIndex) getUses(channel ssa.Value) *channelUses {
	key := x.values.ComputeAccessPath(channel).GetKey()
	if declared := typesutil.FindTypeName(channel.Type()); declared != nil {
		// The methods of a channel type each have a receiver of their own.
		key = declared
	}
	if x.uses[key] == nil {
		x.uses[key] = &channelUses{}
	}
	return x.uses[key]
}

func listTokenOperations(instr ssa.Instruction) []tokenOperation {
	var operations []tokenOperation
	switch instr := instr.(type) {
	case *ssa.Send:
		if ssautil.Is[*ssa.Const](instr.X) {
			operations = append(operations, tokenOperation{instr.Chan, true})
		}
	case *ssa.UnOp:
		if instr.Op == token.ARROW && ssautil.IsUnused(instr) {
			operations = append(operations, tokenOperation{instr.X, false})
		}
	case *ssa.Select:
		if isSignal(instr) {
			break
		}
		for _, state := range instr.States {
			if state.Dir == types.RecvOnly || ssautil.Is[*ssa.Const](state.Send) {
				operations = append(operations, tokenOperation{state.Chan, state.Dir == types.SendOnly})
			}
		}
	}
	return operations
}

// isSignal reports whether selection sends without blocking, and continues in the same way whether or not it could.
func isSignal(selection *ssa.Select) bool {
	if selection.Blocking || len(selection.States) != 1 || selection.States[0].Dir != types.SendOnly {
		return false
	}
	branches := selection.Block().Succs
	if len(branches) != 2 {
		return true
	}
	first, second := skipEmptyBlocks(branches[0]), skipEmptyBlocks(branches[1])
	returnsNothing := func(block *ssa.BasicBlock) bool {
		ret, ok := block.Instrs[0].(*ssa.Return)
		return ok && len(ret.Results) == 0
	}
	return first == second && !ssautil.Is[*ssa.Phi](first.Instrs[0]) || returnsNothing(first) && returnsNothing(second)
}

// skipEmptyBlocks returns the successor of a block that only jumps, or else block.
func skipEmptyBlocks(block *ssa.BasicBlock) *ssa.BasicBlock {
	if ssautil.Is[*ssa.Jump](block.Instrs[0]) {
		return block.Succs[0]
	}
	return block
}

// findPermitChannel returns the channel from which instr acquires a permit, or nil, and the instructions that release one.
func (x *channelIndex) findPermitChannel(instr ssa.Instruction) (channel ssa.Value, releases []ssa.Instruction) {
	for _, operation := range listTokenOperations(instr) {
		uses := x.getUses(operation.channel)
		opposites := uses.sends
		if operation.isSend {
			opposites = uses.receives
		}
		releasesPermit := func(other ssa.Instruction) bool {
			if lifted := x.source.LiftTo(instr.Parent(), other); lifted != nil {
				return x.source.Graph.Precedes(instr, lifted)
			}
			// A release method only receives. With a select, it has just the blocks of one case and a default.
			const maxReleaseBlocks = 3
			onlyReceives := ssautil.Is[*ssa.UnOp](other) || len(other.Parent().Blocks) <= maxReleaseBlocks
			return operation.isSend && onlyReceives && !ssautil.Encloses(other.Parent(), instr.Parent())
		}
		if slices.ContainsFunc(opposites, releasesPermit) && !x.isUnbuffered(operation.channel) && !isHandshake(instr, opposites) {
			return operation.channel, opposites
		}
	}
	return nil, nil
}

// isHandshake reports whether no call separates instr from one of opposites, so that they are a request and its acknowledgement.
func isHandshake(instr ssa.Instruction, opposites []ssa.Instruction) bool {
	instructions := instr.Block().Instrs
	index := slices.Index(instructions, instr)
	isCall := func(between ssa.Instruction) bool { return ssautil.Is[ssa.CallInstruction](between) }
	return slices.ContainsFunc(opposites, func(other ssa.Instruction) bool {
		otherIndex := slices.Index(instructions, other)
		return otherIndex >= 0 && !slices.ContainsFunc(instructions[min(index, otherIndex):max(index, otherIndex)], isCall)
	})
}

func (x *channelIndex) isUnbuffered(channel ssa.Value) bool {
	return slices.ContainsFunc(x.values.Terms.ResolveAlternatives(x.values.Evaluate(channel)), func(created *term.Term) bool {
		return created.Name == term.ChannelKey && created.Arg(0).IsZero()
	})
}

// IsSemaphore reports whether the package acquires permits from the channel that creation creates.
func (s *Summarizer) IsSemaphore(creation *ssa.MakeChan) bool {
	keys := []any{ssa.Value(creation), typesutil.FindTypeName(creation.Type())}
	for _, user := range ssautil.ListReferrers(creation) {
		if store, ok := user.(*ssa.Store); ok {
			keys = append(keys, s.Values.ComputeAccessPath(store.Addr).GetKey())
		}
	}
	acquiresPermit := func(send ssa.Instruction) bool {
		channel, _ := s.channels.findPermitChannel(send)
		return channel != nil
	}
	return slices.ContainsFunc(keys, func(key any) bool {
		uses := s.channels.uses[key]
		return uses != nil && slices.ContainsFunc(uses.sends, acquiresPermit)
	})
}

// IsClosedChannel reports whether the package closes a channel of the same element type, as it does one that gathers results.
func (s *Summarizer) IsClosedChannel(channel ssa.Value) bool {
	return s.channels.closedElementTypes[ssautil.FormatChannelElement(channel)]
}
