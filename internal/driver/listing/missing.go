package listing

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/reslint/reslint/internal/config"
)

// describeMissingLocalPackage replaces the errors of pkg, which the go command did not find, if its import path
// lies in a local module. The go command advises go get, but such a package is usually generated code.
func (r *Request) describeMissingLocalPackage(pkg *Package, cause packages.Error) {
	dir := findLocalPackageDir(pkg.Path, r.listModuleDirs())
	if dir == "" {
		return
	}
	message := fmt.Sprintf("the package is part of your own code, but %s has no Go files; "+
		"generate it (try go generate ./...), or correct the import path", dir)
	if cause.Pos != "" && cause.Pos != "-" {
		message = cause.Pos + ": " + message
	}
	pkg.Dir, pkg.Errors = dir, []string{message}
}

// listModuleDirs maps the path of each main module, and of each module that one requires, to its local
// directory. The value is "" for a module that is downloaded.
func (r *Request) listModuleDirs() map[string]string {
	roots, _ := r.Env.ListMainModules() // the go command has reported an invalid go.work or go.mod
	requiredDirs, localDirs := map[string]string{}, map[string]string{}
	for _, root := range roots {
		data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		file, err := modfile.Parse("go.mod", data, nil)
		if err != nil || file.Module == nil {
			continue
		}
		localDirs[file.Module.Mod.Path] = root
		for _, requirement := range file.Require {
			requiredDirs[requirement.Mod.Path] = ""
		}
		for _, replacement := range file.Replace {
			if replacement.New.Version == "" {
				localDirs[replacement.Old.Path] = resolvePath(root, replacement.New.Path)
			}
		}
	}
	maps.Copy(requiredDirs, localDirs)
	return requiredDirs
}

// findLocalPackageDir returns the directory that importPath names in a local module, or "" if another module
// should provide it or the directory has Go files. moduleDirs is the result of listModuleDirs.
func findLocalPackageDir(importPath string, moduleDirs map[string]string) string {
	for modulePath := importPath; strings.Trim(modulePath, "./") != ""; modulePath = path.Dir(modulePath) {
		root, isModule := moduleDirs[modulePath]
		if !isModule {
			continue
		}
		relativePath := strings.TrimPrefix(importPath[len(modulePath):], "/")
		firstElement, _, _ := strings.Cut(relativePath, "/")
		_, majorVersion, _ := module.SplitPathVersion(modulePath + "/" + firstElement)
		dir := filepath.Join(root, relativePath)
		if root == "" || majorVersion != "" || config.FindModuleRoot(dir) != root || hasGoFiles(dir) {
			return ""
		}
		return dir
	}
	return ""
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}
