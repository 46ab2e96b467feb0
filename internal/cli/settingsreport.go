package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/settingscheck"
)

// groupBySettings returns the modules grouped by their settings file, or by having none.
func (p *project) groupBySettings() (groups [][]*module) {
	for _, m := range p.modules {
		index := slices.IndexFunc(groups, func(group []*module) bool { return group[0].suite.Settings.GetPath() == m.suite.Settings.GetPath() })
		if index < 0 {
			index, groups = len(groups), append(groups, nil)
		}
		groups[index] = append(groups[index], m)
	}
	return groups
}

// reportSettingsFiles names the settings files that apply from outside the repository, and those that look
// like settings and do not apply.
func (p *project) reportSettingsFiles() {
	var messages []string
	for _, m := range p.modules {
		path := m.suite.Settings.GetPath()
		if path != "" && !p.isInRepository(m.Root, path) {
			messages = append(messages, fmt.Sprintf("the settings are from %s, which is outside the repository", path))
		}
		if path != "" {
			continue
		}
		if undotted := config.FindUndottedFile(m.Root); undotted != "" && !p.isExtended(undotted) {
			messages = append(messages, fmt.Sprintf("%s is not read; rename it to %s, or name it in extends or -config", p.getRelativePath(undotted), config.FileName))
		}
	}
	slices.Sort(messages)
	for _, message := range slices.Compact(messages) {
		p.printError(message)
	}
}

// isInRepository reports whether path is in the Git work tree that contains root. Without one, the module and
// the working directory stand for the repository.
func (p *project) isInRepository(root, path string) bool {
	if git := config.FindUp(root, ".git"); git != "" {
		return containsPath(filepath.Dir(git), path)
	}
	return containsPath(root, path) || containsPath(p.dir, path)
}

func containsPath(dir, path string) bool {
	relativePath, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relativePath)
}

func (p *project) isExtended(path string) bool {
	for _, m := range p.modules {
		for settings := range m.suite.Settings.WalkChain() {
			if settings.GetPath() == path {
				return true
			}
		}
	}
	return false
}

// reportUnmatchedSettings names the values that match nothing in any module that shares their file.
func (p *project) reportUnmatchedSettings(result *driver.Result) {
	if len(result.Failures) > 0 {
		return // the listing may lack packages
	}
	for _, group := range p.groupBySettings() {
		settings, program := group[0].suite.Settings, settingscheck.Program{Packages: result.Listed}
		for _, m := range group {
			program.Roots = append(program.Roots, m.Root)
		}
		// A file above the modules may also serve some that this run does not cover.
		dir := filepath.Dir(settings.GetPath())
		isAboveModules := containsPath(dir, program.Roots[0]) && !slices.Contains(program.Roots, dir)
		coversAllModules := containsPath(p.dir, dir) && slices.Contains(p.getPatterns(), "./...")
		if isAboveModules && !coversAllModules && p.config == "" {
			continue
		}
		for _, problem := range program.ListProblems(settings) {
			p.printError(strings.TrimPrefix(problem, p.dir+string(filepath.Separator)))
		}
	}
}

// newEmptyRunError returns the error of a run that checks nothing because of reason, and names the settings files.
func (p *project) newEmptyRunError(reason string) error {
	var sources []string
	for _, group := range p.groupBySettings() {
		for settings := range group[0].suite.Settings.WalkChain() {
			if settings.GetPath() != "" {
				sources = append(sources, p.getRelativePath(settings.GetPath()))
			}
		}
	}
	if len(p.disable) > 0 {
		sources = append(sources, "-disable")
	}
	return errors.New("nothing was checked: " + reason + "; see " + formatNameList(sources))
}
