package rule

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/directive"
)

// filter drops the findings that are excluded, ignored or duplicates, and records which ignores it used.
type filter struct {
	rulesByID map[string]*Rule
	// files is sorted by position.
	files       []packageFile
	usedIgnores map[ignoreKey]bool
	// indexes locates each reported finding in accepted.
	indexes  map[findingKey]int
	accepted map[*model.Package][]Finding
}

type packageFile struct {
	model.File
	pkg *model.Package
}

type ignoreKey struct {
	directive *source.Directive
	ruleID    string
}

type findingKey struct {
	pos    token.Pos
	ruleID string
}

func newFilter(rules []*Rule, packages []*model.Package) *filter {
	f := &filter{
		rulesByID: map[string]*Rule{}, usedIgnores: map[ignoreKey]bool{},
		indexes: map[findingKey]int{}, accepted: map[*model.Package][]Finding{},
	}
	for _, r := range rules {
		f.rulesByID[r.ID] = r
	}
	for _, pkg := range packages {
		for _, file := range pkg.Files {
			f.files = append(f.files, packageFile{file, pkg})
		}
	}
	slices.SortFunc(f.files, func(a, b packageFile) int { return cmp.Compare(a.Start, b.Start) })
	return f
}

// addFindings accepts the first finding of each rule at each position, sets its severity, and appends the
// rule's ID to its message. Its extent is the worst case of all findings there.
func (f *filter) addFindings(findings []Finding) {
	for _, finding := range findings {
		pkg, key := f.findPackage(finding.Range.Pos), findingKey{finding.Range.Pos, finding.RuleID}
		if index, isReported := f.indexes[key]; isReported {
			f.accepted[pkg][index].Extent = mergeExtents(f.accepted[pkg][index].Extent, finding.Extent)
			continue
		}
		if pkg == nil || f.isOutOfScope(pkg, finding) || f.applyIgnores(pkg, key) {
			continue
		}
		r := f.rulesByID[finding.RuleID]
		finding.Severity = cmp.Or(r.FindConfiguredSeverity(pkg.Settings), finding.Severity, r.GetDefaultSeverity())
		finding.Message = replaceControlCharacters(finding.Message) + " (" + finding.RuleID + ")"
		finding.Extent = mergeExtents(finding.Extent, nil)
		f.indexes[key], f.accepted[pkg] = len(f.accepted[pkg]), append(f.accepted[pkg], finding)
	}
}

func (f *filter) findPackage(pos token.Pos) *model.Package {
	index, _ := slices.BinarySearchFunc(f.files, pos, func(file packageFile, pos token.Pos) int { return cmp.Compare(file.End, pos) })
	if index == len(f.files) || pos < f.files[index].Start {
		return nil
	}
	return f.files[index].pkg
}

func (f *filter) isOutOfScope(pkg *model.Package, finding Finding) bool {
	r, file, function := f.rulesByID[finding.RuleID], pkg.FindFile(finding.Range.Pos), finding.Range.In
	isOneShot := function != nil && pkg.OneShotFuncs[function.ID]
	// Another module's settings may enable a rule that this run does not.
	return r == nil || file.IsExcluded || file.IsGenerated && !r.SeesGenerated || isOneShot && r.SkipsOneShot
}

// applyIgnores marks the ignores that cover key as used, and reports whether there are any.
func (f *filter) applyIgnores(pkg *model.Package, key findingKey) (isIgnored bool) {
	for _, d := range pkg.Directives {
		isValidIgnore := d.Verb == directive.Ignore && d.Problem == ""
		if isValidIgnore && d.From <= key.pos && key.pos <= d.To && slices.Contains(d.Rules, key.ruleID) {
			f.usedIgnores[ignoreKey{d, key.ruleID}], isIgnored = true, true
		}
	}
	return isIgnored
}

func (f *filter) isUnusedIgnore(d *source.Directive, ruleID string) bool {
	r := f.rulesByID[ruleID]
	return r != nil && !r.ChecksIgnores && !f.usedIgnores[ignoreKey{d, ruleID}]
}

// replaceControlCharacters keeps a message on one line, although it contains names from the user's code.
func replaceControlCharacters(message string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, message)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Range.Pos, b.Range.Pos), strings.Compare(a.RuleID, b.RuleID))
}
