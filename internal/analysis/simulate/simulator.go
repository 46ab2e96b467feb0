// Package simulate determines what a function does when its outbound call has one assumed outcome, such as
// status 404 or a canceled context, while every other call succeeds.
//
// The algorithm is path-sensitive abstract interpretation of SSA. A value is an integer, nil, a kind of error,
// a struct of those or unknown, with a taint bit that says whether the assumed outcome determines it. A branch on
// a known value takes one successor, and any other branch takes both. A callee is interpreted only if it reads
// a status code, receives a tainted argument, or builds an error on a tainted path.
//
// A string constant is an integer, its hash. Containers other than constant tables are not modeled.
// After maxEdgeStates distinct states have
// crossed an edge, each further one forgets the untainted values in which it differs from them.
// Past maxSteps steps in one function, or maxCallDepth nested calls,
// the result is indeterminate and, unless recursion is the cause, the function is recorded with source.Package.NoteLimit.
package simulate

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// The bounds on one simulation.
const (
	maxSteps      = 20000
	maxCallDepth  = 8
	maxEdgeStates = 8
)

// Input is the assumed outcome of an outbound call.
type Input struct {
	// Status is the HTTP status code of the response.
	Status int64
	// Failure is the kind of error that the call returns, or summary.Independent if it returns a response.
	Failure summary.ValueKind
	// IsTransportError says that the Failure is that of the HTTP or gRPC client, and not any error of the attempt.
	IsTransportError bool
	// IsRejected says that a function which may reject the content of a successful response does so.
	IsRejected bool
}

func (i Input) isSuccess() bool { return !i.hasFailure() && isSuccessStatus(i.Status) }

func (i Input) hasFailure() bool { return i.Failure != summary.Independent }

// Summarizer supplies the summaries of local functions.
type Summarizer interface {
	// Summarize returns the summary of a function, with its Effects and EffectSet computed.
	Summarize(*source.FuncInfo) *summary.Func
}

// Simulator simulates the functions of one package.
type Simulator struct {
	source     *source.Package
	callees    *callee.Classifier
	values     *valueflow.Evaluator
	summarizer Summarizer

	results    map[memoKey]abstractValue
	fieldLists map[fieldList]*fieldList
	// callStack lists the functions that are being interpreted, to tell recursion from a long call chain.
	callStack []*source.FuncInfo
}

// query asks for one result of a function.
type query struct {
	fn *source.FuncInfo
	Input
	// isInsideAttempt says that fn is the callee of the attempt, so Input applies to the outbound calls in fn.
	isInsideAttempt bool
	resultIndex     int
	// depth is part of the memo key, so that a result cut off at maxCallDepth does not answer a shallower query.
	depth int
}

// maxMemoizedArguments is the most arguments of a memoized call that has a tainted one.
const maxMemoizedArguments = 12

// memoKey is a query with its arguments, which are zero if none is tainted.
type memoKey struct {
	query
	args [maxMemoizedArguments]abstractValue
}

// NewSimulator returns a Simulator for pkg.
func NewSimulator(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator, summarizer Summarizer) *Simulator {
	return &Simulator{
		source: pkg, callees: callees, values: values, summarizer: summarizer,
		results: map[memoKey]abstractValue{}, fieldLists: map[fieldList]*fieldList{},
	}
}

// Reset discards the memoized results. Call it when summaries have changed.
func (s *Simulator) Reset() { clear(s.results) }

// LoopResult describes the paths through a loop that start after one of its calls.
type LoopResult struct {
	// RepeatsCall says that some path reaches the call again.
	RepeatsCall bool
	// SkipsCall says that some path completes a whole iteration without the call.
	SkipsCall bool
	// IsIndeterminate says that a branch depends on the input in an unknown way, or that a bound was reached.
	IsIndeterminate bool
	// IsTruncated says that the step bound was reached, so some paths are missing.
	IsTruncated bool
}

// SimulateLoop follows the paths inside loop after call, which is in it, has had the outcome input.
func (s *Simulator) SimulateLoop(loop *ssautil.Loop, call ssa.CallInstruction, input Input) LoopResult {
	return s.SimulateLoopAvoiding(loop, call, input, nil)
}

// SimulateLoopAvoiding is SimulateLoop for the paths that execute none of avoided.
func (s *Simulator) SimulateLoopAvoiding(loop *ssautil.Loop, call ssa.CallInstruction, input Input, avoided []ssa.Instruction) LoopResult {
	return s.interpretAfter(loop, call, input, avoided).LoopResult
}

// ListExitsTaken lists the blocks from which a path of SimulateLoop leaves loop.
func (s *Simulator) ListExitsTaken(loop *ssautil.Loop, call ssa.CallInstruction, input Input) []*ssa.BasicBlock {
	return s.interpretAfter(loop, call, input, nil).exitsTaken
}

// SimulateErrorResult returns the kind of the last result of the function that contains call, after call has had the outcome input.
func (s *Simulator) SimulateErrorResult(call ssa.CallInstruction, input Input) summary.ValueKind {
	return s.interpretAfter(nil, call, input, nil).joinResults().kind
}

// SimulateResult returns the kind of the last result of fn, if the responses that it reads have the status in input.
func (s *Simulator) SimulateResult(fn *source.FuncInfo, input Input) summary.ValueKind {
	return s.simulateCall(query{fn: fn, Input: input, resultIndex: getLastResultIndex(fn)}, nil).kind
}

// interpretAfter interprets from the instruction after call, to the exits of loop or, if that is nil, to the returns.
func (s *Simulator) interpretAfter(loop *ssautil.Loop, call ssa.CallInstruction, input Input, avoided []ssa.Instruction) *interpreter {
	fn := s.source.GetFunc(call.Parent())
	in := s.newInterpreter(query{fn: fn, Input: input, resultIndex: getLastResultIndex(fn)})
	in.attempt, in.loop, in.avoided = call, loop, avoided
	state := newPathState()
	for _, variable := range ListCapturedErrors(call) {
		state.values[variable] = in.getAssumedError()
	}
	in.run(call.Block(), s.source.Graph.FindIndex(call)+1, state)
	return in
}

// simulateCall returns the result that q asks for, if all the paths that depend on the input agree on it.
func (s *Simulator) simulateCall(q query, args []abstractValue) abstractValue {
	if q.fn.IsImported() {
		return simulateImportedCall(q.fn.Summary, args, q.Status)
	}
	if q.depth > maxCallDepth {
		if isRecursive := slices.Contains(s.callStack, q.fn); !isRecursive {
			s.source.NoteLimit(q.fn, fmt.Sprintf("its handling of responses is more than %d calls deep", maxCallDepth))
		}
		return indeterminate
	}
	key, isTainted := memoKey{query: q}, anyDependsOnInput(args...)
	isMemoizable := !isTainted || copy(key.args[:], args) == len(args)
	if result, ok := s.results[key]; ok && isMemoizable {
		return result
	}

	state := newPathState()
	for i, arg := range args[:min(len(args), len(q.fn.SSA.Params))] {
		if isKnownPointer := arg.kind == summary.NonNilPointer && isTainted; arg.dependsOnInput || isKnownPointer {
			state.values[q.fn.SSA.Params[i]] = arg
			// A function that receives the error runs because of it, so even its constant results depend on the input.
			state.dependsOnInput = state.dependsOnInput || arg.dependsOnInput && arg.kind.IsError()
		}
	}
	in := s.newInterpreter(q)
	s.callStack = append(s.callStack, q.fn)
	in.run(q.fn.SSA.Blocks[0], 0, state)
	s.callStack = s.callStack[:len(s.callStack)-1]

	result := in.joinResults()
	if isMemoizable {
		s.results[key] = result
	}
	return result
}

// getLastResultIndex returns the index of the last result of a local function. A summary describes only that one.
func getLastResultIndex(fn *source.FuncInfo) int {
	if !fn.IsLocal() {
		return 0
	}
	return fn.SSA.Signature.Results().Len() - 1
}

func (s *Simulator) getSummary(fn *source.FuncInfo) *summary.Func {
	if fn.IsImported() {
		return fn.Summary
	}
	return s.summarizer.Summarize(fn)
}
