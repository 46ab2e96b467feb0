package editor

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
)

// AddModuleOf adds the module that contains the absolute path to those that Refresh analyzes, and reports
// whether it is new. It skips modules in the module cache and the standard library.
func (s *Session) AddModuleOf(ctx context.Context, path string) (isNew bool) {
	root := config.FindModuleRoot(path)
	if root == "" || slices.Contains(s.moduleRoots, root) {
		return false
	}
	env, err := listing.ReadEnv(ctx, root)
	if err != nil || env.IsReadOnly(root) {
		return false // gopls reports a module that the go command rejects
	}
	s.moduleRoots = append(s.moduleRoots, root)
	s.addSettingsDir(root)
	return true
}

// Changes lists the code for which NewAnalyzer gives other results than before a Refresh.
type Changes struct {
	// Files holds one file of each package whose linked findings changed.
	Files []string
	// ModuleRoots holds every added module if the settings or a baseline changed, which can affect any package.
	ModuleRoots []string
}

// Refresh loads the settings again if they are stale, and analyzes the saved source of the added modules.
// The packages of a module that fails are checked alone.
func (s *Session) Refresh(ctx context.Context) (changes Changes, err error) {
	if isEdited := s.workspace.IsStale(); isEdited || s.hasNewDir {
		oldKey := s.workspace.ComputeKey()
		s.loadSettings()
		if isEdited || s.workspace.ComputeKey() != oldKey {
			changes.ModuleRoots = slices.Clone(s.moduleRoots)
		}
	}
	changes.Files, err = s.updateRecord(ctx)
	return changes, err
}

func (s *Session) updateRecord(ctx context.Context) (changedFiles []string, err error) {
	analyzer := s.workspace.NewRecordAnalyzer()
	loadSuite := analyzer.LoadSuite
	analyzer.LoadSuite = func(moduleDir string) (*suite.Suite, error) {
		s.addSettingsDir(s.restoreLinks(moduleDir)) // an imported local module has settings of its own
		return loadSuite(moduleDir)
	}
	record := &replay.Record{Packages: map[string]replay.Package{}}
	for _, root := range s.moduleRoots {
		moduleRecord, moduleErr := analyzer.AnalyzeModules(ctx, root)
		if err = errors.Join(err, moduleErr); moduleErr == nil {
			maps.Copy(record.Packages, moduleRecord.Packages)
		}
	}
	all := map[string]replay.Package{}
	maps.Copy(all, s.record.Packages)
	maps.Copy(all, record.Packages)
	for dir, pkg := range all {
		if record.Packages[dir].ComputeDigest() != s.record.Packages[dir].ComputeDigest() {
			changedFiles = append(changedFiles, filepath.Join(s.restoreLinks(dir), slices.Min(slices.Collect(maps.Keys(pkg.FileSums)))))
		}
	}
	s.record = record
	return changedFiles, err
}

// restoreLinks returns the editor's path for dir, in which symbolic links are resolved.
func (s *Session) restoreLinks(dir string) string {
	for _, root := range s.moduleRoots {
		resolvedRoot, _ := filepath.EvalSymlinks(root) // on an error, Rel fails too
		if relativePath, err := filepath.Rel(resolvedRoot, dir); err == nil && filepath.IsLocal(relativePath) {
			return filepath.Join(root, relativePath)
		}
	}
	return dir
}
