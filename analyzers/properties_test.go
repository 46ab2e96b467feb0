package analyzers_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var propertySeed = flag.Uint64("seed", 1, "the seed of the property tests' refactorings")

func TestReorderingDeclarationsKeepsFindings(t *testing.T) {
	assertInvariant(t, reorderDeclarations, formatFindingPosition)
}

func TestReorderingFilesKeepsFindings(t *testing.T) {
	assertInvariant(t, reorderFiles, formatFindingPosition)
}

// Messages quote the names of variables, so they are not compared.
func TestRenamingLocalsKeepsFindings(t *testing.T) {
	assertInvariant(t, renameLocals, func(r record) string { return formatFindingPosition(r) + formatCallProtection(r) })
}

func formatFindingPosition(r record) string {
	return fmt.Sprintf("%s:%d:%d: %s", r.file, r.line, r.column, r.category)
}

// formatCallProtection returns a call's text without the names of the callee and the caller, and "" for a finding.
func formatCallProtection(r record) string {
	if r.category != callCategory {
		return ""
	}
	return r.text[strings.Index(r.text, ": system="):]
}

// sourceFile is a hand-written file of a fixture package.
type sourceFile struct {
	path    string
	content []byte
	syntax  *ast.File
	tokens  *token.File
}

// sourcePackage is the input of a refactoring.
type sourcePackage struct {
	fset   *token.FileSet
	files  []*sourceFile
	random *rand.Rand
}

// rewrittenFile is the new content of a file.
type rewrittenFile struct {
	content []byte
	// originalPath is the file that the content comes from.
	originalPath string
	// originalLines[i] is the original number of line i+1. It is nil if no line has moved.
	originalLines []int
}

// refactoring rewrites a package without changing its behavior. The result is keyed by path.
type refactoring func(sourcePackage) map[string]rewrittenFile

// assertInvariant checks that refactoring every fixture changes no record, as far as formatRecord shows it.
func assertInvariant(t *testing.T, refactor refactoring, formatRecord func(record) string) {
	for _, module := range listFixtureModules(t) {
		rewritten, overlay := map[string]rewrittenFile{}, map[string][]byte{}
		for _, pkg := range module.parsePackages(t) {
			for path, file := range refactor(pkg) {
				rewritten[path], overlay[path] = file, file.content
			}
		}
		before, after := module.getRecords(t), module.analyzeCases(t, overlay)
		for _, name := range module.cases {
			var expected, actual []string
			for _, r := range before[name] {
				expected = append(expected, formatRecord(r)+"\n")
			}
			for _, r := range after[name] {
				if file, ok := rewritten[filepath.Join(module.root, r.file)]; ok {
					r.file = getRelativePath(t, module.root, file.originalPath)
					if file.originalLines != nil {
						r.line = file.originalLines[r.line-1]
					}
				}
				actual = append(actual, formatRecord(r)+"\n")
			}
			if difference := diffLines(expected, actual); difference != "" {
				t.Errorf("%s changes with -seed=%d (- before, + after; -v prints the refactored code):\n%s", name, *propertySeed, difference)
				logOverlay(t, filepath.Join(module.root, name), overlay)
			}
		}
	}
}

func logOverlay(t *testing.T, directory string, overlay map[string][]byte) {
	for path, content := range overlay {
		if testing.Verbose() && strings.HasPrefix(path, directory+string(filepath.Separator)) {
			t.Logf("%s:\n%s", path, content)
		}
	}
}

// parsePackages seeds each package by its path, so that adding or selecting cases does not change how the others are refactored.
func (m fixtureModule) parsePackages(t *testing.T) map[string]sourcePackage {
	t.Helper()
	packages, fset := map[string]sourcePackage{}, token.NewFileSet()
	addFile := func(path string, _ fs.DirEntry, err error) error {
		require.NoError(t, err)
		if filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		syntax, err := parser.ParseFile(fset, path, content, parser.ParseComments|parser.SkipObjectResolution)
		require.NoError(t, err)
		if ast.IsGenerated(syntax) {
			return nil
		}
		directory := getRelativePath(t, m.root, filepath.Dir(path))
		hash := fnv.New64a()
		hash.Write([]byte(directory))
		packages[directory] = sourcePackage{
			fset: fset, random: rand.New(rand.NewPCG(*propertySeed, hash.Sum64())),
			files: append(packages[directory].files, &sourceFile{path, content, syntax, fset.File(syntax.Pos())}),
		}
		return nil
	}
	for _, name := range m.cases {
		require.NoError(t, filepath.WalkDir(filepath.Join(m.root, name), addFile))
	}
	return packages
}
