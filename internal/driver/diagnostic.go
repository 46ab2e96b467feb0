package driver

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/rule"
)

// Diagnostic is a rule.Finding with resolved positions.
type Diagnostic struct {
	Analyzer, Category, Message string
	Start, End                  token.Position
	Fix                         *Fix
	Related                     []Related
	Severity                    rule.Severity
	Cause                       string
	Extent                      *rule.Extent
	// Anchor identifies the range within its package, and survives most edits that only move it.
	Anchor string
}

// Related is other code that explains a diagnostic.
type Related struct {
	Message    string
	Start, End token.Position
}

// Fix is a set of edits to one file.
type Fix struct {
	Message, File string
	// Sum is the digest of the content that the offsets refer to.
	Sum   cache.Key
	Edits []Edit
}

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// convertFinding resolves the positions of a finding in the package n.
func (r *run) convertFinding(n *node, fset *token.FileSet, finding rule.Finding) Diagnostic {
	ruleIndex := slices.IndexFunc(r.Suite.Enabled, func(enabled *rule.Rule) bool { return enabled.ID == finding.RuleID })
	converted := Diagnostic{
		Analyzer: r.Suite.Enabled[ruleIndex].Analyzer,
		Category: finding.RuleID,
		Message:  finding.Message,
		Anchor:   formatAnchor(fset, finding.Range),
		Severity: finding.Severity,
		Cause:    finding.Cause,
		Extent:   finding.Extent,
		Start:    fset.Position(finding.Range.Pos),
		End:      fset.Position(max(finding.Range.Pos, finding.Range.End)),
	}
	if finding.Cause != "" {
		// Two modules may each call a system of the same name.
		converted.Cause = n.Module.Path + " " + finding.Cause
	}
	for _, related := range finding.Related {
		if start := fset.Position(related.Pos); start.IsValid() {
			converted.Related = append(converted.Related, Related{related.Name, start, fset.Position(max(related.Pos, related.End))})
		}
	}
	if finding.Fix != nil {
		converted.Fix = n.convertFix(fset, finding.Fix)
	}
	return converted
}

// formatAnchor describes at relative to its function, or else to its file.
func formatAnchor(fset *token.FileSet, at ref.Range) string {
	if at.In != nil && at.In.Pos.IsValid() {
		return fmt.Sprint(at.In.ID, " ", at.Pos-at.In.Pos)
	}
	position := fset.Position(at.Pos)
	return fmt.Sprint(filepath.Base(position.Filename), " ", position.Offset)
}

// convertFix returns nil unless all edits are in one file of a main module. That excludes cgo output, the
// standard library and dependencies, even if a pattern matches their package.
func (n *node) convertFix(fset *token.FileSet, suggested *analysis.SuggestedFix) *Fix {
	edits := suggested.TextEdits
	if len(edits) == 0 || n.isStandard() || n.Module.Version != "" {
		return nil
	}
	file := fset.File(edits[0].Pos)
	if file == nil || filepath.Dir(file.Name()) != n.Dir {
		return nil
	}
	fix := &Fix{Message: suggested.Message, File: file.Name(), Sum: n.directory.Files[filepath.Base(file.Name())].Sum}
	for _, edit := range edits {
		end := max(edit.Pos, edit.End)
		if fset.File(edit.Pos) != file || fset.File(end) != file {
			return nil
		}
		fix.Edits = append(fix.Edits, Edit{file.Offset(edit.Pos), file.Offset(end), string(edit.NewText)})
	}
	return fix
}
