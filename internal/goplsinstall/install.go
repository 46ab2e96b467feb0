// Package goplsinstall builds gopls with reslint's rules linked in, and installs it in GOBIN.
package goplsinstall

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// goplsModulePath is the path of the module in plugin/gopls.
const goplsModulePath = "golang.org/x/tools/gopls/reslint/gopls"

// Result describes an installation.
type Result struct {
	// Path is the installed executable.
	Path string
	// KeptPath is another gopls in GOBIN that was not replaced, or "".
	KeptPath string
}

// Install builds gopls and moves it into GOBIN. It replaces a gopls that lacks the rules only if force is set.
// The go command writes its messages to stderr.
func Install(ctx context.Context, force bool, stderr io.Writer) (Result, error) {
	sourceDir, err := os.MkdirTemp("", "reslint-gopls-")
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = os.RemoveAll(sourceDir) }()
	moduleDir, err := extractSource(sourceDir)
	if err != nil {
		return Result{}, fmt.Errorf("extracting reslint's source: %w", err)
	}
	runGo := func(args ...string) (string, error) {
		command := exec.CommandContext(ctx, "go", args...)
		command.Dir, command.Stderr = moduleDir, stderr
		// The user's workspace and cross-compilation settings are meant for their own code.
		command.Env = append(command.Environ(), "GOWORK=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
		stdout, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("gopls was not installed: go %s: %w", args[0], err)
		}
		return strings.TrimSpace(string(stdout)), nil
	}

	binDir, err := runGo("env", "GOBIN")
	if err != nil {
		return Result{}, err
	}
	stagingDir, err := createStagingDir(binDir)
	if err != nil {
		return Result{}, fmt.Errorf("cannot install in GOBIN=%s: %w", binDir, err)
	}
	defer func() { _ = os.RemoveAll(stagingDir) }()
	stagedPath := filepath.Join(stagingDir, "gopls")
	// These flags override those in GOFLAGS.
	if _, err := runGo("build", "-mod=readonly", "-buildvcs=false", "-o", stagedPath); err != nil {
		return Result{}, err
	}
	result := selectDestination(binDir, force)
	return result, os.Rename(stagedPath, result.Path)
}

// createStagingDir creates a temporary directory in binDir, from which a rename is atomic.
func createStagingDir(binDir string) (string, error) {
	if !filepath.IsAbs(binDir) {
		return "", errors.New("set it to an absolute path")
	}
	if err := os.MkdirAll(binDir, 0o777); err != nil {
		return "", err
	}
	return os.MkdirTemp(binDir, ".reslint-gopls-")
}

// selectDestination prefers the name gopls. It selects reslint-gopls if another program has that name, or if
// an earlier installation did, because the editor's settings then hold that path.
func selectDestination(binDir string, force bool) Result {
	suffix := ""
	if runtime.GOOS == "windows" {
		suffix = ".exe"
	}
	goplsPath, alternatePath := filepath.Join(binDir, "gopls"+suffix), filepath.Join(binDir, "reslint-gopls"+suffix)
	switch {
	case force || hasRules(goplsPath):
		return Result{Path: goplsPath}
	case isPresent(goplsPath):
		return Result{Path: alternatePath, KeptPath: goplsPath}
	case isPresent(alternatePath):
		return Result{Path: alternatePath}
	}
	return Result{Path: goplsPath}
}

// hasRules reports whether the executable at path was built from plugin/gopls.
func hasRules(path string) bool {
	info, err := buildinfo.ReadFile(path)
	return err == nil && info.Main.Path == goplsModulePath
}

func isPresent(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
