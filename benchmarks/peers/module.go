//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reslint/reslint/benchmarks/internal/measure"
)

// module is a scratch copy of the module under test.
type module struct {
	dir, path string
	packages  []listedPackage
	lines     int
	edits     int
}

type listedPackage struct {
	Dir, ImportPath string
	GoFiles, Deps   []string
	Error           *struct{ Err string }
}

// copyModule copies a module to dir, downloads its dependencies and makes it compile there.
func copyModule(source, dir string) (*module, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	goMod, err := os.ReadFile(filepath.Join(source, "go.mod"))
	if err != nil {
		return nil, fmt.Errorf("not the root of a module: %w", err)
	}
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		return nil, err
	}
	m := &module{dir: dir, path: modfile.ModulePath(goMod)}
	if err := m.anchorReplacements(source, goMod); err != nil {
		return nil, err
	}
	if err := m.list(); err != nil {
		return nil, err
	}
	for _, pkg := range m.packages {
		for _, name := range pkg.GoFiles {
			text, err := os.ReadFile(filepath.Join(pkg.Dir, name))
			if err != nil {
				return nil, err
			}
			m.lines += strings.Count(string(text), "\n")
		}
	}
	_, err = measure.Go(dir, "list", "-deps", "-test", "./...")
	return m, err
}

// anchorReplacements points replace directives that leave the module back at the original directories.
func (m *module) anchorReplacements(source string, goMod []byte) error {
	file, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return err
	}
	for _, r := range file.Replace {
		if strings.HasPrefix(r.New.Path, "..") {
			replace := fmt.Sprintf("-replace=%s=%s", r.Old, filepath.Join(source, r.New.Path))
			if _, err := measure.Go(m.dir, "mod", "edit", replace); err != nil {
				return err
			}
		}
	}
	return nil
}

var missingEmbed = regexp.MustCompile(`^pattern (?:all:)?(.+): no matching files found$`)

// list reads the packages. The peers compile the code, so it gives each empty go:embed pattern a file.
func (m *module) list() error {
	out, err := measure.Go(m.dir, "list", "-e", "-json=Dir,ImportPath,GoFiles,Deps,EmbedFiles,Error", "./...")
	if err != nil {
		return err
	}
	m.packages = nil
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		m.packages = append(m.packages, pkg)
		if pkg.Error == nil {
			continue
		}
		pattern := missingEmbed.FindStringSubmatch(pkg.Error.Err)
		if pattern == nil {
			return fmt.Errorf("%s: %s", pkg.ImportPath, pkg.Error.Err)
		}
		path := filepath.Join(pkg.Dir, strings.ReplaceAll(pattern[1], "*", "x"))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		if err := file.Close(); err != nil {
			return err
		}
		return m.list()
	}
	return nil
}

func (m *module) importers(pkg listedPackage) (count int) {
	for _, other := range m.packages {
		if slices.Contains(other.Deps, pkg.ImportPath) {
			count++
		}
	}
	return count
}

// typicalFile picks a hand-written file with a function, in the package with the median number of importers.
func (m *module) typicalFile() (path string, importers int, err error) {
	type candidate struct {
		path      string
		importers int
	}
	var candidates []candidate
	for _, pkg := range m.packages {
		for _, name := range pkg.GoFiles {
			path := filepath.Join(pkg.Dir, name)
			if _, _, err := firstBody(path); err == nil {
				candidates = append(candidates, candidate{path, m.importers(pkg)})
				break
			}
		}
	}
	if len(candidates) == 0 {
		return "", 0, errors.New("the module has no hand-written function to edit")
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.importers, b.importers) })
	median := candidates[len(candidates)/2]
	return median.path, median.importers, nil
}

// edit adds a statement that no earlier run has seen to the first function of a file.
func (m *module) edit(path string) error {
	text, offset, err := firstBody(path)
	if err != nil {
		return err
	}
	m.edits++
	return os.WriteFile(path, fmt.Appendf(nil, "%s\n\tprintln(%d)\n%s", text[:offset], m.edits, text[offset:]), 0o666)
}

// firstBody returns a file's text and the offset just inside its first function.
func firstBody(path string) (text []byte, offset int, err error) {
	// A link would lead the edit out of the copy.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a regular file", path)
	}
	if text, err = os.ReadFile(path); err != nil {
		return nil, 0, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, 0, err
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && !ast.IsGenerated(file) {
			return text, int(fn.Body.Lbrace-file.FileStart) + 1, nil
		}
	}
	return nil, 0, fmt.Errorf("%s has no hand-written function", path)
}

// oneFilePerPackage lists the files whose opening makes gopls analyze the whole module.
func (m *module) oneFilePerPackage() (files []string) {
	for _, pkg := range m.packages {
		if len(pkg.GoFiles) > 0 {
			files = append(files, filepath.Join(pkg.Dir, pkg.GoFiles[0]))
		}
	}
	return files
}
