// Package settingscheck finds the settings that name a directory, package or function that does not exist.
package settingscheck

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/declscan"
	"github.com/reslint/reslint/internal/driver/listing"
)

// Program is the code that one settings file applies to.
type Program struct {
	// Roots are the directories of the modules.
	Roots []string
	// Packages are their packages, with all that those import.
	Packages []*listing.Package
}

// ListProblems returns a message for each value of settings that matches nothing in p.
// An extended file also serves other programs, so only its functions are checked, in the packages that p has.
func (p Program) ListProblems(settings *config.Settings) []string {
	var problems []string
	for file := range settings.WalkChain() {
		for _, value := range file.ListValues() {
			if problem := p.checkValue(value, file != settings); problem != "" {
				problems = append(problems, fmt.Sprintf("%s: %q %s", value.FormatLocation(), value.Text, problem))
			}
		}
	}
	return problems
}

func (p Program) checkValue(value config.Value, isInherited bool) string {
	switch {
	case value.Key == "policies.func":
		return p.checkFunction(value.Text, isInherited)
	case isInherited:
	case value.Key == "outbound", value.Key == "first-party":
		return p.checkPrefix(value.Text)
	case value.Key == "systems.packages", strings.HasPrefix(value.Key, "layers."):
		return p.checkGlob(config.NormalizeGlob(value.Text))
	case value.Key == "exclude":
		// A wildcard that matches nothing yet, as in **/mocks/**, is deliberate.
		literal := config.NormalizeGlob(value.Text)
		if strings.ContainsAny(literal, "*?[{") {
			literal, _ = doublestar.SplitPattern(literal)
		}
		return p.checkGlob(literal)
	}
	return ""
}

// checkGlob searches the file system, because the listing lacks the packages behind other build tags.
func (p Program) checkGlob(glob string) string {
	stopAtMatch := func(string, fs.DirEntry) error { return fs.ErrExist }
	for _, root := range p.Roots {
		if errors.Is(doublestar.GlobWalk(os.DirFS(root), path.Clean(glob), stopAtMatch, doublestar.WithNoFollow()), fs.ErrExist) {
			return ""
		}
	}
	var dirs []string
	for _, pkg := range p.Packages {
		if slices.Contains(p.Roots, pkg.Module.Dir) {
			dirs = append(dirs, strings.TrimPrefix(pkg.Path, pkg.Module.Path+"/"))
		}
	}
	return "matches no directory of the module" + config.FormatSuggestion("%q", strings.TrimSuffix(glob, "/**"), dirs)
}

func (p Program) checkPrefix(prefix string) string {
	importPaths := make([]string, len(p.Packages))
	for i, pkg := range p.Packages {
		importPaths[i] = pkg.Path
	}
	if slices.ContainsFunc(importPaths, config.Prefixes{prefix}.Match) {
		return ""
	}
	return "matches no package that the module has or imports" + config.FormatSuggestion("%q", prefix, importPaths)
}

func (p Program) checkFunction(qualifiedName string, isInherited bool) string {
	problem := "is in no package that the module has or imports"
	if isInherited {
		problem = ""
	}
	// The last element of an import path may contain dots, so several packages can be a prefix.
	for _, pkg := range p.Packages {
		name, isInPackage := strings.CutPrefix(qualifiedName, pkg.Path+".")
		if !isInPackage || strings.Contains(name, "/") {
			continue
		}
		declared := listFunctions(pkg, name[strings.LastIndexByte(name, '.')+1:])
		if slices.Contains(declared, name) {
			return ""
		}
		problem = "is not declared in " + pkg.Path + config.FormatSuggestion("%s", name, declared)
	}
	return problem
}

// listFunctions lists the functions of pkg, and its methods as "Type.Method". Of interfaces, it lists only the
// methods named interfaceMethod.
func listFunctions(pkg *listing.Package, interfaceMethod string) []string {
	var names []string
	for _, file := range pkg.Files {
		source, _ := os.ReadFile(filepath.Join(pkg.Dir, file)) // the analysis reports a read error
		for _, declaration := range declscan.ListDeclarations(source) {
			for _, name := range declaration.Names {
				switch {
				case declaration.Keyword == "func":
					names = append(names, strings.TrimPrefix(declaration.Receiver+"."+name, "."))
				case declaration.Keyword == "type" && bytes.Contains(declaration.Text, []byte(interfaceMethod+"(")):
					names = append(names, name+"."+interfaceMethod)
				}
			}
		}
	}
	return names
}
