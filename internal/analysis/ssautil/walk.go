package ssautil

import "golang.org/x/tools/go/ssa"

// Action is what a visitor tells a walk to do next.
type Action uint8

// The actions.
const (
	// Skip does not go past the visited node.
	Skip Action = iota
	// Follow continues with the neighbors of the visited node.
	Follow
	// Stop ends the walk, which then reports true.
	Stop
)

// WalkUses visits the instructions that use start. Where visit returns Follow for an instruction that
// is a value, it also visits the uses of that value. It reports whether visit returned Stop.
func WalkUses(start ssa.Value, visit func(user ssa.Instruction, used ssa.Value) Action) bool {
	visited := map[ssa.Value]bool{start: true}
	for pending := []ssa.Value{start}; len(pending) > 0; pending = pending[1:] {
		for _, user := range ListReferrers(pending[0]) {
			switch visit(user, pending[0]) {
			case Stop:
				return true
			case Follow:
				if value, ok := user.(ssa.Value); ok && !visited[value] {
					visited[value] = true
					pending = append(pending, value)
				}
			}
		}
	}
	return false
}
