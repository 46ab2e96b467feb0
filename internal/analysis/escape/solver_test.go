package escape

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/summary"
)

// TestSolverMatchesNaiveIteration solves random cyclic systems, in which each value is its seed joined with its successors.
func TestSolverMatchesNaiveIteration(t *testing.T) {
	const systemCount, keyCount = 200, 8
	random := rand.New(rand.NewPCG(1, 2))
	for range systemCount {
		successors, expected := make([][]int, keyCount), make([]summary.EscapeState, keyCount)
		for key := range keyCount {
			successors[key], expected[key] = random.Perm(keyCount)[:random.IntN(3)], 1<<key
		}
		for range keyCount {
			for key := range keyCount {
				for _, successor := range successors[key] {
					expected[key] |= expected[successor]
				}
			}
		}
		var system *solver[int, summary.EscapeState]
		system = newSolver(func(key int) summary.EscapeState {
			state := summary.EscapeState(1 << key)
			for _, successor := range successors[key] {
				state |= system.solve(successor)
			}
			return state
		}, joinStates)

		for _, key := range random.Perm(keyCount) {
			require.Equal(t, expected[key], system.solve(key), "key %d of %v", key, successors)
		}
	}
}
