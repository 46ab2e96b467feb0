package ssautil_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
)

func TestGraphOrdersBranches(t *testing.T) {
	marks := findMarks(buildFunction(t, `func f() {
		mark("first")
		mark("second")
		if test() { mark("then") } else { mark("else") }
		mark("join")
	}`))
	graph := ssautil.NewGraph()

	assert.True(t, graph.Dominates(marks["first"], marks["second"]))
	assert.True(t, graph.Dominates(marks["first"], marks["join"]))
	assert.False(t, graph.Dominates(marks["second"], marks["first"]))
	assert.False(t, graph.Dominates(marks["first"], marks["first"]))
	assert.False(t, graph.Dominates(marks["then"], marks["join"]))

	assert.True(t, graph.Precedes(marks["then"], marks["join"]))
	assert.False(t, graph.Precedes(marks["then"], marks["else"]))
	assert.False(t, graph.Precedes(marks["second"], marks["first"]))

	assert.True(t, graph.CanSkip(marks["first"].Block(), marks["then"].Block()))
	assert.False(t, graph.CanSkip(marks["first"].Block(), marks["join"].Block()))

	labels := []string{"join", "else", "second", "then", "first"}
	slices.SortFunc(labels, func(a, b string) int { return graph.Compare(marks[a], marks[b]) })
	assert.Equal(t, []string{"first", "second", "then", "else", "join"}, labels)
}

func TestPrecedesFollowsBackEdges(t *testing.T) {
	marks := findMarks(buildFunction(t, `func f() { for test() { mark("first"); mark("second") }; mark("after") }`))
	graph := ssautil.NewGraph()
	assert.True(t, graph.Precedes(marks["second"], marks["first"]))
	assert.False(t, graph.Reaches(marks["after"].Block(), marks["after"].Block()))
}

func TestFindIndexInLongBlock(t *testing.T) {
	block := buildFunction(t, "func f() {"+strings.Repeat("test();", 100)+"}").Blocks[0]
	graph := ssautil.NewGraph()
	require.Greater(t, len(block.Instrs), 100)
	for index, instr := range slices.Backward(block.Instrs) {
		assert.Equal(t, index, graph.FindIndex(instr))
	}
}

func TestIsOnMainPath(t *testing.T) {
	for name, ending := range map[string]string{"explicit return": "return", "implicit return": ""} {
		marks := findMarks(buildFunction(t, `func f() { if test() { mark("early"); return }; mark("main");`+ending+`}`))
		graph := ssautil.NewGraph()
		assert.True(t, graph.IsOnMainPath(marks["main"]), name)
		assert.False(t, graph.IsOnMainPath(marks["early"]), name)
	}
}

func TestListLoopsOrdersInnerFirst(t *testing.T) {
	fn := buildFunction(t, `func f() {
		for test() {
			mark("outer")
			for test() { mark("inner") }
			if test() { continue }
			mark("conditional")
		}
		mark("after")
	}`)
	marks, graph := findMarks(fn), ssautil.NewGraph()
	loops := graph.ListLoops(fn)
	require.Len(t, loops, 2)
	inner, outer := loops[0], loops[1]

	assert.Same(t, inner, graph.FindInnermostLoop(marks["inner"].Block()))
	assert.Same(t, outer, graph.FindInnermostLoop(marks["outer"].Block()))
	assert.Nil(t, graph.FindInnermostLoop(marks["after"].Block()))
	assert.True(t, outer.Contains(marks["inner"].Block()))
	assert.False(t, inner.Contains(marks["outer"].Block()))
	assert.False(t, outer.Contains(&ssa.BasicBlock{Index: outer.Header.Index}), "same index in another function")
	assert.True(t, outer.RunsInEveryIteration(marks["outer"]))
	assert.False(t, outer.RunsInEveryIteration(marks["conditional"]))
}

func TestListLoopsFindsOnlyReducibleCycles(t *testing.T) {
	assert.Len(t, ssautil.NewGraph().ListLoops(buildFunction(t, `func f() { again: if test() { goto again } }`)), 1)
	assert.Empty(t, ssautil.NewGraph().ListLoops(buildFunction(t, `func f() {
		if test() { goto second }
		first: mark("first")
		second: if test() { goto first }
	}`)))
}

func TestLoopExitsAndChannels(t *testing.T) {
	fn := buildFunction(t, `func f(isRunning, isDone bool, jobs, ticks, results chan int) {
		for isRunning {
			<-jobs
			select { case <-ticks: case results <- 1: default: }
			if isDone { break }
		}
		<-results
	}`)
	loop := ssautil.NewGraph().ListLoops(fn)[0]
	outcomes := map[string]bool{}
	for _, exit := range loop.ListExits() {
		outcomes[exit.Test.Name()] = exit.IsTrue
	}
	assert.Equal(t, map[string]bool{"isRunning": false, "isDone": true}, outcomes)
	assert.Equal(t, []ssa.Value{fn.Params[2], fn.Params[3]}, loop.ListReceivedChannels())
}
