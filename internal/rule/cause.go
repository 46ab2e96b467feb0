package rule

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
)

// WithCause returns a pass whose findings share the Cause that parts identify together. If any part is
// empty, the cause is unknown, and each finding is its own.
func (p *Pass) WithCause(parts ...string) *Pass {
	derived := *p
	if !slices.Contains(parts, "") {
		derived.cause = strings.Join(parts, "; ")
	}
	return &derived
}

// FormatCause returns a Cause that identifies the code at the range, or "" if the range is not valid.
// It is independent of the checkout directory and of edits outside the enclosing function.
func (p *Pass) FormatCause(at ref.Range) string {
	if !at.Pos.IsValid() {
		return ""
	}
	position, owner := p.Fset.PositionFor(at.Pos, false), p.Path
	if at.In != nil {
		owner = at.In.ID
		position.Line -= p.Fset.PositionFor(at.In.Pos, false).Line
	}
	return fmt.Sprint(owner, " ", filepath.Base(position.Filename), ":", position.Line, ":", position.Column)
}

// FormatPolicyCause returns a Cause for the findings at the range that a change to the policy with the given
// origin fixes. See policy.Policy.Origin.
func (p *Pass) FormatPolicyCause(at, origin ref.Range) string {
	if origin.Pos.IsValid() && origin.Pos != at.Pos {
		return p.FormatCause(origin)
	}
	// The summary of another package's helper holds no position, so its name identifies it.
	for _, region := range p.Regions {
		if region.Pos == at.Pos && !region.IsDirect && !region.IsInClient {
			return p.Path + " " + region.Name
		}
	}
	return p.FormatCause(at)
}
