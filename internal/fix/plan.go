// Package fix applies the fixes that analyzers suggest.
//
// It applies them in memory and analyzes the result, and writes a fix only if its package still compiles and
// its finding is no longer reported.
package fix

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/driver/cache"
)

// Analyze lints the code as if the overlay's files were on disk.
type Analyze func(overlay map[string][]byte) (*driver.Result, error)

// Plan holds the changes that Write applies.
type Plan struct {
	// Changes are sorted by path.
	Changes []Change
	// Result is the analysis of the code with the changes.
	Result *driver.Result
}

// findingKey identifies a diagnostic independently of its position, which edits change.
type findingKey struct{ file, message string }

func newFindingKey(d driver.Diagnostic) findingKey { return findingKey{d.Start.Filename, d.Message} }

type planner struct {
	result    *driver.Result
	originals map[string][]byte
	overlay   map[string][]byte
	// remainingAttempts limits the number of fixes for each finding, which guarantees termination.
	remainingAttempts map[findingKey]int
}

// NewPlan computes the fixes for the selected diagnostics of result. It iterates, because a fix that overlaps
// another must be recomputed after that one is applied.
func NewPlan(result *driver.Result, selected []driver.Diagnostic, analyze Analyze) (*Plan, error) {
	p := &planner{result: result, originals: map[string][]byte{}, overlay: map[string][]byte{}, remainingAttempts: countFindings(selected)}
	onePerPackage := false
	for {
		candidates := p.selectFixes(onePerPackage)
		if len(candidates) == 0 {
			return p.buildPlan(), nil
		}
		overlay, rejected, err := p.applyFixes(candidates)
		if err != nil {
			return nil, err
		}
		var next *driver.Result
		if len(rejected) == 0 {
			if next, err = analyze(overlay); err != nil {
				return nil, err
			}
			rejected = p.findUnsoundFixes(candidates, next)
		}
		switch {
		case len(rejected) == 0:
			p.result, p.overlay = next, overlay
			for _, d := range candidates {
				p.remainingAttempts[newFindingKey(d)]--
			}
		case onePerPackage:
			for _, d := range rejected {
				delete(p.remainingAttempts, newFindingKey(d))
			}
		default:
			onePerPackage = true // valid fixes can conflict too, as by declaring the same name
		}
	}
}

// selectFixes returns non-overlapping fixes, at most one per package if onePerPackage is set.
func (p *planner) selectFixes(onePerPackage bool) (candidates []driver.Diagnostic) {
	selectedEdits := map[string][]driver.Edit{}
	for _, pkg := range p.result.Packages {
		for _, d := range pkg.Diagnostics {
			if d.Fix == nil || p.remainingAttempts[newFindingKey(d)] <= 0 || editsOverlap(selectedEdits[d.Fix.File], d.Fix.Edits) {
				continue
			}
			selectedEdits[d.Fix.File] = append(selectedEdits[d.Fix.File], d.Fix.Edits...)
			candidates = append(candidates, d)
			if onePerPackage {
				break
			}
		}
	}
	return candidates
}

// applyFixes returns the overlay with candidates applied, and the candidates that cause a syntax error or a
// redeclaration.
func (p *planner) applyFixes(candidates []driver.Diagnostic) (overlay map[string][]byte, rejected []driver.Diagnostic, err error) {
	byFile := map[string][]driver.Diagnostic{}
	for _, d := range candidates {
		byFile[d.Fix.File] = append(byFile[d.Fix.File], d)
	}
	overlay = maps.Clone(p.overlay)
	for path, diagnostics := range byFile {
		content, ok := overlay[path]
		if !ok {
			if content, err = os.ReadFile(path); err != nil {
				return nil, nil, err
			}
			p.originals[path] = content
		}
		var edits []driver.Edit
		for _, d := range diagnostics {
			if d.Fix.Sum != cache.Sum(content) {
				return nil, nil, newFileChangedError(path)
			}
			edits = append(edits, d.Fix.Edits...)
		}
		if overlay[path], ok = applyEdits(content, edits); !ok || redeclaresName(path, content, overlay[path]) {
			rejected = append(rejected, diagnostics...)
		}
	}
	return overlay, rejected, nil
}

// findUnsoundFixes returns the candidates whose package fails, or whose finding remains, in next. If only
// another package fails, it returns all candidates.
func (p *planner) findUnsoundFixes(candidates []driver.Diagnostic, next *driver.Result) (rejected []driver.Diagnostic) {
	failedDirectories := map[string]bool{}
	for _, failure := range next.Failures {
		failedDirectories[failure.Dir] = true
	}
	before, after := countFindings(p.result.Diagnostics()), countFindings(next.Diagnostics())
	for _, d := range candidates {
		if failedDirectories[filepath.Dir(d.Fix.File)] || after[newFindingKey(d)] >= before[newFindingKey(d)] {
			rejected = append(rejected, d)
		}
	}
	if rejected == nil && len(next.Packages) < len(p.result.Packages) {
		return candidates
	}
	return rejected
}

func (p *planner) buildPlan() *Plan {
	plan := &Plan{Result: p.result}
	for _, path := range slices.Sorted(maps.Keys(p.overlay)) {
		if !bytes.Equal(p.originals[path], p.overlay[path]) {
			plan.Changes = append(plan.Changes, Change{path, p.originals[path], p.overlay[path]})
		}
	}
	return plan
}

func countFindings(diagnostics []driver.Diagnostic) map[findingKey]int {
	counts := map[findingKey]int{}
	for _, d := range diagnostics {
		counts[newFindingKey(d)]++
	}
	return counts
}

func newFileChangedError(path string) error {
	return fmt.Errorf("%s changed while reslint was running, so nothing was fixed; run it again", path)
}
