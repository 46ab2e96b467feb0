package summary

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/term"
)

// Guard is a condition on the path to a call: a parameter of its function is, or is not, equal to a constant.
type Guard struct {
	// ParamIndex counts the receiver.
	ParamIndex int
	Constant   *term.Term
	IsEqual    bool
}

// Guards is a conjunction of conditions.
type Guards []Guard

// RuleOut reports whether some constant among args makes a guard false.
func (g Guards) RuleOut(args []*term.Term) bool {
	return slices.ContainsFunc(g, func(guard Guard) bool {
		if guard.ParamIndex >= len(args) {
			return false
		}
		arg := args[guard.ParamIndex]
		isKnown := arg.Op == guard.Constant.Op && !arg.Is(term.MayBeClobbered)
		return isKnown && (arg.Number == guard.Constant.Number && arg.Text == guard.Constant.Text) != guard.IsEqual
	})
}
