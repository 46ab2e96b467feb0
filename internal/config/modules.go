package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// findFileInModule returns the path of file, which starts with the path of a module that is required by, or in
// the workspace of, the module that contains dir. It returns "" if there is no such module.
func findFileInModule(file, dir string) (string, error) {
	root := FindModuleRoot(dir)
	if root == "" {
		return "", nil
	}
	goMod := filepath.Join(root, "go.mod")
	data, err := os.ReadFile(goMod)
	if err != nil {
		return "", err
	}
	parsed, err := modfile.ParseLax(goMod, data, nil)
	if err != nil {
		return "", err
	}
	mainModules, err := runGo(root, nil, "list", "-m", "-json=Path,Dir")
	if err != nil {
		return "", err
	}
	var env []string
	if !slices.ContainsFunc(mainModules, func(m moduleInfo) bool { return isSameFile(m.Dir, root) }) {
		env, mainModules = []string{"GOWORK=off"}, nil // a go.work above root does not list it
	}
	for modulePath := path.Dir(file); strings.Trim(modulePath, "./") != ""; modulePath = path.Dir(modulePath) {
		relativePath := strings.TrimPrefix(file, modulePath)
		if index := slices.IndexFunc(mainModules, func(m moduleInfo) bool { return m.Path == modulePath }); index >= 0 {
			return filepath.Join(mainModules[index].Dir, relativePath), nil
		}
		if slices.ContainsFunc(parsed.Require, func(r *modfile.Require) bool { return r.Mod.Path == modulePath }) {
			return findFileInRequiredModule(root, env, modulePath, relativePath)
		}
	}
	return "", nil
}

func findFileInRequiredModule(root string, env []string, modulePath, relativePath string) (string, error) {
	modules, err := runGo(root, env, "list", "-m", "-e", "-json=Path,Dir", modulePath)
	if err == nil && modules[0].Dir == "" {
		// The module is vendored or not downloaded. A vendor directory has only the files beside imported packages.
		vendored := filepath.Join(root, "vendor", modulePath, relativePath)
		if _, err := os.Stat(vendored); err == nil {
			return vendored, nil
		}
		modules, err = runGo(root, env, "mod", "download", "-json", modulePath)
	}
	if err != nil {
		return "", fmt.Errorf("cannot load the module %s: %w", modulePath, err)
	}
	return filepath.Join(modules[0].Dir, relativePath), nil
}

// moduleInfo is the go command's JSON description of a module.
type moduleInfo struct{ Path, Dir, Error string }

// runGo runs the go command in dir with the additional variables env, and returns the modules that it prints.
// There is at least one.
func runGo(dir string, env []string, args ...string) ([]moduleInfo, error) {
	var stderr strings.Builder
	command := exec.Command("go", args...) //nolint:noctx // Some drivers load settings without a context.
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), env...)
	stdout, err := command.Output()

	var modules []moduleInfo
	var last moduleInfo
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); modules = append(modules, last) {
		last = moduleInfo{}
		if err := decoder.Decode(&last); err != nil {
			return nil, err
		}
	}
	if err != nil || len(modules) == 0 {
		reason := "it printed no module"
		if err != nil {
			reason = err.Error()
		}
		return nil, fmt.Errorf("go %s: %s", strings.Join(args, " "), cmp.Or(last.Error, strings.TrimSpace(stderr.String()), reason))
	}
	return modules, nil
}
