package listing

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// Env holds the go command's settings that decide which files make up a package.
type Env map[string]string

// Requesting variables by name prevents the go command from running the C compiler.
var envNames = strings.Fields(`GOVERSION GOROOT GOMOD GOWORK GOMODCACHE GOFLAGS GOOS GOARCH GOHOSTOS GOHOSTARCH GOEXPERIMENT
	GOFIPS140 GO111MODULE CGO_ENABLED CC GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

// ReadEnv runs go env in dir. overrides have the form NAME=value.
func ReadEnv(ctx context.Context, dir string, overrides ...string) (Env, error) {
	command := exec.CommandContext(ctx, "go", append([]string{"env", "-json"}, envNames...)...)
	command.Dir = dir
	command.Env = append(command.Environ(), overrides...)
	stdout, err := command.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return nil, fmt.Errorf("go env: %s", bytes.TrimSpace(exit.Stderr))
	} else if err != nil {
		return nil, fmt.Errorf("running the go command: %w", err)
	}
	var env Env
	if err := json.Unmarshal(stdout, &env); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	return env, nil
}

// lacksCompiler reports whether the go command disabled cgo because it found no C compiler.
func (e Env) lacksCompiler() bool {
	if e["CGO_ENABLED"] == "1" || os.Getenv("CGO_ENABLED") != "" || e["GOOS"] != e["GOHOSTOS"] || e["GOARCH"] != e["GOHOSTARCH"] {
		return false
	}
	compiler, _, _ := strings.Cut(e["CC"], " ")
	_, err := exec.LookPath(compiler)
	return err != nil
}

// IsReadOnly reports whether dir is in the module cache or the standard library.
func (e Env) IsReadOnly(dir string) bool {
	return isWithin(e["GOMODCACHE"], dir) || isWithin(e["GOROOT"], dir)
}

// getWorkFile returns the path of the active go.work, or "".
func (e Env) getWorkFile() string {
	if e["GOWORK"] == "off" {
		return ""
	}
	return e["GOWORK"]
}

// ListMainModules returns the root directories of the workspace's modules, or of the one main module.
func (e Env) ListMainModules() ([]string, error) {
	path := e.getWorkFile()
	if path == "" {
		if e["GOMOD"] == "" || e["GOMOD"] == os.DevNull {
			return nil, nil
		}
		return []string{filepath.Dir(e["GOMOD"])}, nil
	}
	work, err := readWorkFile(path)
	if err != nil {
		return nil, err
	}
	var roots []string
	for _, use := range work.Use {
		roots = append(roots, resolvePath(filepath.Dir(path), use.Path))
	}
	return roots, nil
}

// listModuleFiles lists the files, present or not, from which the go command selects module versions.
func (e Env) listModuleFiles() ([]string, error) {
	roots, err := e.ListMainModules()
	if err != nil {
		return nil, err
	}
	var files []string
	add := func(dir, sums string, replacements []*modfile.Replace) {
		files = append(files, sums, filepath.Join(dir, "vendor", "modules.txt"))
		for _, replacement := range replacements {
			if replacement.New.Version == "" {
				files = append(files, filepath.Join(resolvePath(dir, replacement.New.Path), "go.mod"))
			}
		}
	}
	if path := e.getWorkFile(); path != "" {
		work, err := readWorkFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, path)
		add(filepath.Dir(path), path+".sum", work.Replace)
	}
	for _, root := range roots {
		path := filepath.Join(root, "go.mod")
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		module, err := modfile.Parse(path, data, nil)
		if err != nil {
			return nil, err
		}
		files = append(files, path)
		add(root, filepath.Join(root, "go.sum"), module.Replace)
	}
	return files, nil
}

func readWorkFile(path string) (*modfile.WorkFile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.ParseWork(path, data, nil)
}

// resolvePath makes path absolute, taking it as relative to dir.
func resolvePath(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// isWithin reports whether path is dir or lies below it.
func isWithin(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}
