// Package connuse follows a dialled connection to the reads that no deadline bounds.
//
// It follows def-use chains through conversions, local variables and library wrappers, into the functions of
// the package that receive the connection, and out to the callers of one that returns it. Any other use may
// set a deadline, so a read that can come after one is not reported.
package connuse

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/catalog"
)

// maxCallDepth bounds the calls and returns that one connection is followed through.
const maxCallDepth = 3

// FindUnboundedReads returns the first read of the connection that dial returns, in each function that gets it with no deadline.
func FindUnboundedReads(code *model.Code, dial *ssa.Call) []ssa.Instruction {
	return findReadsOfResult(code, dial, 0)
}

func findReadsOfResult(code *model.Code, call *ssa.Call, depth int) (reads []ssa.Instruction) {
	u := collectUses(code, call, depth)
	if read := u.findFirstUnboundedRead(call); read != nil {
		return []ssa.Instruction{read}
	}
	if len(u.returns) == 0 || len(u.limits) > 0 || depth >= maxCallDepth {
		return nil
	}
	for _, caller := range code.Source.GetFunc(call.Parent()).Callers {
		if caller.Value() != nil {
			reads = append(reads, findReadsOfResult(code, caller.Value(), depth+1)...)
		}
	}
	return reads
}

// uses holds what one function does with a connection.
type uses struct {
	*model.Code
	function *ssa.Function
	depth    int
	isAlias  map[ssa.Value]bool
	// reads maps an instruction of function to the read that it leads to, which may be in a callee.
	reads map[ssa.Instruction]ssa.Instruction
	// limits may set a deadline or arrange a close.
	limits, returns []ssa.Instruction
}

func collectUses(code *model.Code, connection ssa.Value, depth int) *uses {
	u := &uses{Code: code, function: connection.Parent(), depth: depth, isAlias: map[ssa.Value]bool{}, reads: map[ssa.Instruction]ssa.Instruction{}}
	u.addAlias(connection)
	return u
}

// findFirstUnboundedRead returns the first read that no limit can precede. Dial is nil if the connection is a parameter.
func (u *uses) findFirstUnboundedRead(dial ssa.Instruction) ssa.Instruction {
	graph := u.Source.Graph
	var first ssa.Instruction
	for instr := range u.reads {
		loop := graph.FindInnermostLoop(instr.Block())
		isReadLoop := loop != nil && (dial == nil || !loop.Contains(dial.Block()))
		isLimited := slices.ContainsFunc(u.limits, func(limit ssa.Instruction) bool { return limit != instr && graph.Precedes(limit, instr) })
		if !isReadLoop && !isLimited && (first == nil || graph.Compare(instr, first) < 0) {
			first = instr
		}
	}
	return u.reads[first]
}

func (u *uses) addAlias(value ssa.Value) {
	if u.isAlias[value] {
		return
	}
	u.isAlias[value] = true
	for _, user := range ssautil.ListReferrers(value) {
		u.visitUse(user, value)
	}
}

func (u *uses) addLimit(instr ssa.Instruction) {
	if lifted := u.Source.LiftTo(u.function, instr); lifted != nil {
		u.limits = append(u.limits, lifted)
	}
}

func (u *uses) visitUse(user ssa.Instruction, value ssa.Value) {
	switch user := user.(type) {
	case *ssa.BinOp:
	case *ssa.Extract:
		if user.Index == 0 {
			u.addAlias(user)
		}
	case *ssa.Phi, *ssa.UnOp, *ssa.FieldAddr, *ssa.TypeAssert, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		u.addAlias(user.(ssa.Value))
	case *ssa.Store:
		if user.Val == value && ssautil.Is[*ssa.Alloc](user.Addr) {
			u.addAlias(user.Addr)
		} else if user.Val == value {
			u.addLimit(user)
		}
	case *ssa.MakeClosure:
		// Any closure but a deferred one may close the connection while a read waits.
		if slices.ContainsFunc(ssautil.ListReferrers(user), func(use ssa.Instruction) bool { return !ssautil.Is[*ssa.Defer](use) }) {
			u.addLimit(user)
		}
	case *ssa.Return:
		if user.Results[0] == value {
			u.returns = append(u.returns, user)
		}
	case *ssa.Defer:
	case *ssa.Call:
		u.visitCall(user, value)
	default:
		u.addLimit(user)
	}
}

func (u *uses) visitCall(call *ssa.Call, value ssa.Value) {
	symbol := u.Callees.FindCallee(call.Common())
	switch symbol.GetConnectionRole() {
	case catalog.WrapsConnection:
		u.addAlias(call)
	case catalog.ReadsConnection:
		u.reads[call] = call
	case catalog.ClosesConnection, catalog.UsesConnection:
	default:
		index := slices.Index(call.Call.Args, value)
		if symbol == nil || !symbol.Body.IsLocal() || u.depth >= maxCallDepth || index < 0 || call.Call.IsInvoke() {
			u.addLimit(call)
			return
		}
		inner := collectUses(u.Code, symbol.Body.SSA.Params[index], u.depth+1)
		if read := inner.findFirstUnboundedRead(nil); read != nil {
			u.reads[call] = read
		}
		if len(inner.limits)+len(inner.returns) > 0 {
			u.addLimit(call)
		}
	}
}
