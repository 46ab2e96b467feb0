package baseline

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/config"
)

// Identity identifies a finding without its position or message, which both change while the defect remains.
// Baselines store identities, so their derivation is part of the baseline format.
type Identity struct {
	Rule string `json:"rule"`
	// File is the module path joined with the file's relative path, so it is independent of the checkout and
	// working directory.
	File string `json:"file"`
	// In is the enclosing top-level declaration, such as "Adapter.Register".
	In string `json:"in"`
	// At is the subject: the function called, the field set, the kind of statement.
	At string `json:"at"`
	// Code is a hash of the subject's tokens. It only distinguishes otherwise identical findings.
	Code string `json:"code"`
}

// ReadFileFunc returns the content of a source file, which in an editor may be unsaved.
type ReadFileFunc func(path string) ([]byte, error)

// ComputeIdentities returns the identity of each finding.
func ComputeIdentities(findings []Finding, readFile ReadFileFunc) []Identity {
	identities := make([]Identity, len(findings))
	for order := sortIndexes(findings); len(order) > 0; {
		file := findings[order[0]].File
		var inFile []Finding
		for len(inFile) < len(order) && findings[order[len(inFile)]].File == file {
			inFile = append(inFile, findings[order[len(inFile)]])
		}
		text, _ := readFile(file) // a //line directive may name a missing file
		name := findModule(file).qualifyPath(file)
		for i, id := range identifySubjects(string(text), inFile) {
			id.Rule, id.File = inFile[i].Rule, name
			identities[order[i]] = id
		}
		order = order[len(inFile):]
	}
	return identities
}

// sortIndexes returns the indexes of findings in the order of their positions.
func sortIndexes(findings []Finding) []int {
	order := make([]int, len(findings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &findings[i], &findings[j]
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return order
}

// module converts between the paths of a module's files and those in identities.
type module struct{ root, path string }

// findModule returns the module that contains file, or the zero value.
func findModule(file string) module {
	root := config.FindModuleRoot(filepath.Dir(file))
	if root == "" {
		return module{}
	}
	return module{root, config.ReadModulePath(root)}
}

func (m module) qualifyPath(file string) string {
	if relativePath, err := filepath.Rel(m.root, file); err == nil && m.root != "" {
		return path.Join(m.path, filepath.ToSlash(relativePath))
	}
	return filepath.ToSlash(file)
}

// resolvePath is the inverse of qualifyPath. It reports false if qualified is outside m.
func (m module) resolvePath(qualified string) (file string, isInModule bool) {
	relativePath, isInModule := strings.CutPrefix(qualified, m.path+"/")
	return filepath.Join(m.root, relativePath), isInModule && m.root != ""
}
