package config

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

const (
	// FileName is the name under which the settings are found.
	FileName = ".reslint.yaml"
	// EnvVar names a settings file to use instead.
	EnvVar = "RESLINT_CONFIG"
)

// misspelledFileNames are common variants of FileName. Find rejects them, because ignoring one would silently
// drop its settings.
var misspelledFileNames = []string{".reslint.yml", FileName + ".txt", ".reslint.json", ".reslint.toml", ".reslintrc"}

// undottedFileNames are variants of FileName that may be deliberate, as the target of -config or extends.
var undottedFileNames = []string{"reslint.yaml", "reslint.yml", "reslint.toml"}

// Resolve finds and loads the settings for a run in dir. See Find and Load.
func Resolve(flag, dir string, names []string) (Settings, error) {
	path, err := Find(flag, dir)
	if err != nil {
		return Settings{}, err
	}
	return LoadForModule(path, dir, names, nil)
}

// Find returns the absolute path of the settings for a run in dir, or "" when there are none. The order of
// precedence is flag (the value of -config), RESLINT_CONFIG, then the nearest FileName at or above the module
// root. A relative flag or variable is resolved against dir.
func Find(flag, dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for _, override := range []struct{ source, path string }{{"-config", flag}, {EnvVar, os.Getenv(EnvVar)}} {
		if override.path == "" {
			continue
		}
		if !filepath.IsAbs(override.path) {
			override.path = filepath.Join(dir, override.path)
		}
		if _, err := os.Stat(override.path); err != nil {
			return "", fmt.Errorf("%s: %w", override.source, err)
		}
		return override.path, nil
	}
	if root := FindModuleRoot(dir); root != "" {
		dir = root
	}
	path := FindUp(dir, append([]string{FileName}, misspelledFileNames...)...)
	if path != "" && filepath.Base(path) != FileName {
		return "", fmt.Errorf("%s: settings are read from %s, in YAML; rename the file", path, FileName)
	}
	return path, nil
}

// FindUndottedFile returns the nearest file at or above the module root whose name resembles FileName without
// its leading dot, or "".
func FindUndottedFile(root string) string { return FindUp(root, undottedFileNames...) }

// FindModuleRoot returns the directory of the nearest go.mod at or above the absolute path dir, or "".
func FindModuleRoot(dir string) string {
	if path := FindUp(dir, "go.mod"); path != "" {
		return filepath.Dir(path)
	}
	return ""
}

// ReadModulePath returns the path that the go.mod in root declares, or "".
func ReadModulePath(root string) string {
	data, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command reports a read error
	return modfile.ModulePath(data)
}

// FindUp returns the nearest entry with one of names at or above the absolute path dir, or "". A dangling
// symlink matches, so that reading it returns an error.
func FindUp(dir string, names ...string) string {
	for {
		for _, name := range names {
			path := filepath.Join(dir, name)
			if _, err := os.Lstat(path); err == nil {
				return path
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}
