package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// inheritance loads the chain of files that one settings file extends.
type inheritance struct {
	names []string
	// moduleDir is where the go command resolves a file in a required module.
	moduleDir string
	// paths holds the files loaded so far, the extending file first.
	paths []string
	track func(path string)
}

func (i inheritance) trackFile(path string) {
	if i.track != nil {
		i.track(path)
	}
}

// resolve merges settings, whose relative paths start at dir, with the files that it extends.
func (i inheritance) resolve(settings Settings, dir string) (Settings, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Settings{}, err
	}
	i.moduleDir = cmp.Or(FindModuleRoot(dir), i.moduleDir, dir)
	if settings, err = i.applyExtends(settings, dir); err != nil {
		return Settings{}, err
	}
	// An inherited baseline also starts at dir, so that a shared file can name each repository's own.
	if settings.Baseline != "" {
		settings.Baseline = joinPath(dir, settings.Baseline)
	}
	return settings, nil
}

func (i inheritance) applyExtends(settings Settings, dir string) (Settings, error) {
	if settings.Extends == "" {
		return settings, nil
	}
	extends := settings.findValue("extends", settings.Extends)
	path, err := i.findFile(settings.Extends, dir)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", extends.FormatLocation(), err)
	}
	if first := slices.IndexFunc(i.paths, func(loaded string) bool { return isSameFile(loaded, path) }); first >= 0 {
		cycle := strings.Join(slices.Concat(i.paths[first:], []string{path}), " extends ")
		return Settings{}, fmt.Errorf("%s: the files form a cycle: %s", extends.FormatLocation(), cycle)
	}
	base, err := readFile(path, i.names)
	if err == nil {
		i.paths = append(i.paths, path)
		base, err = i.applyExtends(base, filepath.Dir(path))
	}
	if err != nil {
		return Settings{}, fmt.Errorf("%w\n%s extends %s", err, extends.File, settings.Extends)
	}
	return mergeSettings(settings, base)
}

// findFile returns the absolute path of the file that the value of extends names, for a settings file in dir.
func (i inheritance) findFile(extends, dir string) (string, error) {
	path := joinPath(dir, extends)
	i.trackFile(path)
	_, err := os.Stat(path)
	isPath := filepath.IsAbs(extends) || strings.HasPrefix(extends, ".") || !strings.Contains(extends, "/")
	if !isPath {
		for _, name := range []string{"go.mod", "go.sum", "go.work"} {
			i.trackFile(cmp.Or(FindUp(i.moduleDir, name), filepath.Join(i.moduleDir, name)))
		}
		inModule, moduleErr := findFileInModule(extends, i.moduleDir)
		switch {
		case moduleErr != nil:
			return "", moduleErr
		case inModule != "" && err == nil && !isSameFile(path, inModule):
			return "", fmt.Errorf("%q names both %s and %s; write ./%s for the former, or rename it", extends, path, inModule, extends)
		case inModule != "":
			path = inModule
			i.trackFile(path)
		case err != nil && hostName.MatchString(extends):
			return "", fmt.Errorf("no module that go.mod requires provides %q; add its module with go get, "+
				"and import one of its packages so that go mod tidy keeps it", extends)
		}
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%q does not exist: there is no file %s", extends, path)
	case err == nil && info.IsDir():
		return "", fmt.Errorf("%q is a directory; append the name of the settings file", extends)
	}
	return path, nil
}

// mergeSettings returns settings on top of base. Enable, Disable and Severity stay in their own file's
// Settings, because a selector overrides those of a base whatever their specificity.
func mergeSettings(settings, base Settings) (Settings, error) {
	if err := findConflicts(&settings, &base); err != nil {
		return Settings{}, err
	}
	settings.Exclude = slices.Concat(settings.Exclude, base.Exclude)
	settings.FirstParty = slices.Concat(settings.FirstParty, base.FirstParty)
	settings.Layers.Core = slices.Concat(settings.Layers.Core, base.Layers.Core)
	settings.Layers.Repositories = slices.Concat(settings.Layers.Repositories, base.Layers.Repositories)
	settings.Layers.Clients = slices.Concat(settings.Layers.Clients, base.Layers.Clients)
	settings.Systems = slices.Concat(settings.Systems, base.Systems) // the first match applies
	settings.Outbound = slices.Concat(settings.Outbound, base.Outbound)
	settings.Policies = slices.Concat(settings.Policies, base.Policies)
	settings.Gateway = cmp.Or(settings.Gateway, base.Gateway)
	if !settings.hasKey("baseline") {
		settings.Baseline = base.Baseline
	}
	if !settings.hasKey("dto.protobuf") {
		settings.DTO.Protobuf = base.DTO.Protobuf
	}
	settings.base = &base
	return settings, nil
}

// findConflicts returns an error for each system or function that settings and base describe differently.
func findConflicts(settings, base *Settings) error {
	var errs []error
	addConflict := func(key, name, own, inherited string) {
		errs = append(errs, fmt.Errorf("%s: %q %s, which conflicts with %s, where it %s; make them equal, or remove one",
			settings.findValue(key, name).FormatLocation(), name, own, base.findValue(key, name).formatPosition(), inherited))
	}
	for _, system := range settings.Systems {
		hasOtherKind := func(other System) bool {
			return other.Name == system.Name && other.Kind != "" && other.Kind != system.Kind
		}
		if index := slices.IndexFunc(base.Systems, hasOtherKind); index >= 0 && system.Kind != "" {
			addConflict("systems.name", system.Name, "is "+system.Kind, "is "+base.Systems[index].Kind)
		}
	}
	for _, policy := range settings.Policies {
		own, inherited := settings.formatProvided(policy.Func), base.formatProvided(policy.Func)
		if inherited != "" && inherited != own {
			addConflict("policies.func", policy.Func, "provides "+own, "provides "+inherited)
		}
	}
	return errors.Join(errs[:min(len(errs), maxErrorCount)]...)
}

// formatProvided returns the sorted policy kinds that s declares for function.
func (s *Settings) formatProvided(function string) string {
	var kinds []string
	for _, policy := range s.Policies {
		if policy.Func == function {
			kinds = append(kinds, policy.Provides...)
		}
	}
	slices.Sort(kinds)
	return strings.Join(slices.Compact(kinds), ", ")
}

func joinPath(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
