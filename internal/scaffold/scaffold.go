// Package scaffold generates an initial settings file from the analyzed packages.
package scaffold

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/terminal"
)

//go:embed settings.tmpl
var settingsTemplate string

// FindTargetPath returns the path that Init would write for a run in dir. It fails if settings already apply
// there, even from a parent directory, because a new file would shadow them and change findings.
func FindTargetPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	existing, err := config.Find("", dir)
	if err != nil {
		return "", err
	}
	if existing != "" {
		return "", fmt.Errorf("settings already exist in %s; init never replaces them", existing)
	}
	if root := config.FindModuleRoot(dir); root != "" {
		dir = root
	}
	return filepath.Join(dir, config.FileName), nil
}

// Init writes the settings file at the module root of dir and returns its path.
// Every setting in it is commented out, so it changes no finding until it is edited.
func Init(dir string, packages []callmap.Package) (string, error) {
	path, err := FindTargetPath(dir)
	if err != nil {
		return "", err
	}
	text, err := renderSettings(packages)
	if err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
		return "", err
	}
	return path, nil
}

// system is a called system, with the directories that call it.
type system struct {
	Name, Kind string
	Dirs       []string
	CallCount  int
}

func renderSettings(packages []callmap.Package) ([]byte, error) {
	settings, err := template.New("settings").Funcs(template.FuncMap{
		"quote": strconv.Quote, "globs": formatGlobs, "count": terminal.FormatCount,
	}).Parse(settingsTemplate)
	if err != nil {
		return nil, err
	}
	layers := map[string][]string{}
	for _, pkg := range packages {
		layers[pkg.Role] = append(layers[pkg.Role], pkg.Dir)
	}
	for _, dirs := range layers {
		slices.Sort(dirs)
	}
	var text bytes.Buffer
	err = settings.Execute(&text, map[string]any{"Layers": layers, "Systems": collectSystems(packages)})
	return text.Bytes(), err
}

// collectSystems skips a package that calls several systems, or systems of both kinds, because one setting
// cannot describe it.
func collectSystems(packages []callmap.Package) []*system {
	systems := map[string]*system{}
	for _, pkg := range packages {
		if len(pkg.Calls) == 0 {
			continue
		}
		first := pkg.Calls[0]
		if slices.ContainsFunc(pkg.Calls, func(c callmap.Call) bool { return c.System != first.System || c.Internal != first.Internal }) {
			continue
		}
		kind := "external"
		if first.Internal {
			kind = "internal"
		}
		key := first.System + " " + kind
		if systems[key] == nil {
			systems[key] = &system{Name: first.System, Kind: kind}
		}
		systems[key].Dirs = append(systems[key].Dirs, pkg.Dir)
		systems[key].CallCount += len(pkg.Calls)
	}
	var sorted []*system
	for _, key := range slices.Sorted(maps.Keys(systems)) {
		sorted = append(sorted, systems[key])
	}
	return sorted
}

// formatGlobs formats dirs as a YAML list. Import paths contain no glob metacharacters.
func formatGlobs(dirs []string) string {
	quoted := slices.Compact(slices.Sorted(slices.Values(dirs)))
	for i, dir := range quoted {
		quoted[i] = strconv.Quote(dir)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
