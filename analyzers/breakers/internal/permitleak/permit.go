package permitleak

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// maxWrapperDepth bounds the nested functions that acquire for their callers.
const maxWrapperDepth = 3

// permit identifies a semaphore by the access path at its acquire.
type permit struct {
	*model.Code
	path valueflow.AccessPath
	// operations are the channel operations that release it. They are nil for a library's semaphore.
	operations []ssa.Instruction
	// releaseFunc is the function value that a wrapper returned with the permit, or nil.
	releaseFunc ssa.Value
	// isSinglePermit says that the acquire is certainly that of one permit, and neither a signal nor a wait for all of them.
	isSinglePermit bool
}

// findPermit returns the permit that instr acquires, itself or through a function of the package, or nil.
func findPermit(code *model.Code, instr ssa.Instruction, depth int) *permit {
	frames, releases := code.FindPermit(code.Source.GetFunc(instr.Parent()), instr)
	if !frames.HasPolicy(catalog.Bulkhead) {
		return nil
	}
	call, isCall := instr.(*ssa.Call)
	if !isCall {
		return findChannelPermit(code, instr, releases)
	}
	symbol, arguments := code.Callees.FindCallee(call.Common()), ssautil.ListArguments(call.Common())
	if symbol.Body == nil {
		last := arguments[len(arguments)-1]
		weight, _ := ssautil.GetConstantNumber(last)
		return &permit{Code: code, path: code.Values.ComputeAccessPath(arguments[0]), isSinglePermit: weight == 1 || !typesutil.IsBasic(last.Type(), types.IsInteger)}
	}
	if !symbol.Body.IsLocal() || depth >= maxWrapperDepth {
		return nil
	}
	for inner := range ssautil.Instructions(symbol.Body.SSA) {
		if p := findPermit(code, inner, depth+1); p != nil {
			if p.releaseFunc = findFuncResult(call); p.releaseFunc != nil || p.isReleasedElsewhere(symbol.Body.SSA) && !p.isReleasedOnReturn(symbol.Body.SSA) {
				return p
			}
		}
	}
	return nil
}

// isReleasedOnReturn reports whether fn gives the permit back itself, other than after a failure.
func (p *permit) isReleasedOnReturn(fn *ssa.Function) bool {
	for instr := range ssautil.Instructions(fn) {
		if p.mayRelease(instr) && (!ssautil.Is[*ssa.Call](instr) && !ssautil.Is[*ssa.UnOp](instr) || p.Source.Graph.IsOnMainPath(instr)) || ssautil.Is[*ssa.Go](instr) {
			return true
		}
	}
	return false
}

func findChannelPermit(code *model.Code, acquire ssa.Instruction, releases []ssa.Instruction) *permit {
	for _, channel := range listChannels(acquire) {
		p := &permit{Code: code, path: code.Values.ComputeAccessPath(channel), operations: releases}
		if slices.ContainsFunc(releases, func(release ssa.Instruction) bool {
			return slices.ContainsFunc(listChannels(release), p.isSameSemaphore)
		}) {
			name := p.path.Root.Name()
			if len(p.path.Fields) > 0 {
				name = p.path.Fields[len(p.path.Fields)-1].Name
			}
			p.isSinglePermit = catalog.PermitChannel.MatchString(name)
			// A channel that is only received from elsewhere may as well be a signal.
			isReleasedHere := slices.ContainsFunc(releases, func(release ssa.Instruction) bool { return ssautil.Encloses(acquire.Parent(), release.Parent()) })
			if p.isSinglePermit || isReleasedHere || !slices.ContainsFunc(releases, p.isInLoop) {
				return p
			}
		}
	}
	return nil
}

func (p *permit) isInLoop(instr ssa.Instruction) bool {
	return p.Source.Graph.FindInnermostLoop(instr.Block()) != nil
}

func listChannels(instr ssa.Instruction) (channels []ssa.Value) {
	switch instr := instr.(type) {
	case *ssa.Send:
		return []ssa.Value{instr.Chan}
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			return []ssa.Value{instr.X}
		}
	case *ssa.Select:
		for _, state := range instr.States {
			channels = append(channels, state.Chan)
		}
	}
	return channels
}

func findFuncResult(call *ssa.Call) ssa.Value {
	if typesutil.IsFunc(call.Type()) {
		return call
	}
	for _, user := range ssautil.ListReferrers(call) {
		if result, ok := user.(*ssa.Extract); ok && typesutil.IsFunc(result.Type()) {
			return result
		}
	}
	return nil
}

// isLocalTo reports whether fn creates the semaphore, so that a return drops it with its permits.
func (p *permit) isLocalTo(fn *ssa.Function) bool {
	definition, isLocal := p.path.Root.(ssa.Instruction)
	if !isLocal || definition.Parent() != fn {
		return false
	}
	isCreation := func(value ssa.Value) bool {
		call, isCall := value.(*ssa.Call)
		if !isCall {
			return ssautil.Is[*ssa.MakeChan](value)
		}
		symbol := p.Callees.FindCallee(call.Common())
		return symbol != nil && symbol.Spec.Is(catalog.Constructor)
	}
	return isCreation(p.path.Root) || slices.ContainsFunc(p.Values.ListWrites(p.path.Root), func(write *valueflow.Write) bool { return isCreation(write.Value) })
}

// isSameSemaphore reports whether value may be the semaphore. Only two fields or variables are known to differ.
func (p *permit) isSameSemaphore(value ssa.Value) bool {
	other := p.Values.ComputeAccessPath(value)
	isDeclared := func(path valueflow.AccessPath) bool {
		return len(path.Fields) > 0 || ssautil.Is[*ssa.Global](path.Root)
	}
	if other.GetKey() == p.path.GetKey() {
		return true
	}
	isNamedType := typesutil.FindTypeName(value.Type()) != nil
	return isNamedType && (!isDeclared(other) || !isDeclared(p.path))
}

// isRelease reports whether instr itself releases the permit.
func (p *permit) isRelease(instr ssa.Instruction) bool {
	call, isCall := instr.(ssa.CallInstruction)
	if !isCall {
		return slices.Contains(p.operations, instr)
	}
	symbol := p.Callees.FindCallee(call.Common())
	return symbol != nil && symbol.Spec.Is(catalog.ReleasesPermit) && p.isSameSemaphore(ssautil.ListArguments(call.Common())[0])
}

// mayRelease reports whether instr releases the permit, or runs or creates a function that can.
func (p *permit) mayRelease(instr ssa.Instruction) bool {
	if p.isRelease(instr) {
		return true
	}
	if closure, ok := instr.(*ssa.MakeClosure); ok && slices.ContainsFunc(closure.Bindings, p.holdsPermit) && p.Source.GetFunc(closure.Fn.(*ssa.Function)) == nil {
		// This is a method value of the semaphore.
		return true
	}
	for _, operand := range instr.Operands(nil) {
		if *operand != nil && p.mayReleaseThrough(instr, *operand) {
			return true
		}
	}
	return false
}

func (p *permit) mayReleaseThrough(instr ssa.Instruction, operand ssa.Value) bool {
	if closure, ok := resolveVariable(p.Code, operand).(*ssa.MakeClosure); ok {
		operand = closure.Fn
	}
	if fn, ok := operand.(*ssa.Function); ok && len(fn.Blocks) > 0 {
		return p.anyInCallTree(fn, p.isRelease)
	}
	if operand == p.releaseFunc {
		return true
	}
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Val == operand && p.holdsPermit(operand)
	case ssa.CallInstruction:
		symbol := p.Callees.FindCallee(instr.Common())
		if symbol != nil && (symbol.Body.IsLocal() || symbol.Effects&^(catalog.Pure|catalog.Telemetry) == 0 && symbol.Body == nil) {
			return false
		}
		return ssautil.GetBuiltinName(instr.Common()) == "" && (p.holdsPermit(operand) || catalog.ReleaseMethod.MatchString(p.Callees.FormatCallee(instr)))
	}
	return false
}

// holdsPermit reports whether value is the semaphore itself.
func (p *permit) holdsPermit(value ssa.Value) bool {
	return !typesutil.HasUnderlying[*types.Basic](value.Type()) && p.Values.ComputeAccessPath(value).GetKey() == p.path.GetKey()
}

// resolveVariable returns the one value of the captured variable that value loads, or else value.
func resolveVariable(code *model.Code, value ssa.Value) ssa.Value {
	if typesutil.IsFunc(value.Type()) && ssautil.Is[*ssa.UnOp](value) {
		if writes := code.Values.ListWrites(code.Values.ComputeAccessPath(value).Root); len(writes) == 1 && writes[0].ReplacesWhole() {
			return writes[0].Value
		}
	}
	return value
}

// anyInCallTree reports whether matches is true for an instruction of fn, or of a function that fn refers to.
func (p *permit) anyInCallTree(fn *ssa.Function, matches func(ssa.Instruction) bool) bool {
	isVisited := map[*ssa.Function]bool{fn: true}
	for pending := []*ssa.Function{fn}; len(pending) > 0; pending = pending[1:] {
		// A generic instance and a method value are wrappers, which have no FuncInfo.
		isDeclared := p.Source.GetFunc(pending[0]) != nil
		for instr := range ssautil.Instructions(pending[0]) {
			if isDeclared && matches(instr) {
				return true
			}
			for _, operand := range instr.Operands(nil) {
				if called, ok := (*operand).(*ssa.Function); ok && !isVisited[called] {
					isVisited[called], pending = true, append(pending, called)
				}
			}
		}
	}
	return false
}

// isReleasedElsewhere reports whether a function of the package other than fn, or a closure in fn, releases the permit.
func (p *permit) isReleasedElsewhere(fn *ssa.Function) bool {
	for _, other := range p.Source.Functions {
		for instr := range ssautil.Instructions(other.SSA) {
			if other.SSA != fn && p.isRelease(instr) {
				return true
			}
		}
	}
	return false
}
