// Package editor builds the suite for a language server, whose workspace may hold
// several modules, each with its own settings. plugin/gopls links it into gopls.
package editor

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/plugin/internal/bundle"
)

// maxDirectoryCount bounds the search of one workspace folder, which may be a home directory.
const maxDirectoryCount = 20_000

// Session holds the settings and the linked findings of one workspace. It is not safe for concurrent use.
type Session struct {
	// settingsDirs are the directories whose settings workspace holds, unless hasNewDir is set.
	settingsDirs []string
	hasNewDir    bool
	workspace    *bundle.Workspace
	// moduleRoots are the modules that record covers.
	moduleRoots []string
	record      *replay.Record
}

// NewSession reads the settings at, above and below the workspace folders.
func NewSession(directories []string) *Session {
	s := &Session{settingsDirs: slices.Clone(directories), record: new(replay.Record)}
	for _, directory := range directories {
		for _, dir := range findSettingsDirs(directory) {
			s.addSettingsDir(dir)
		}
	}
	s.loadSettings()
	return s
}

func (s *Session) addSettingsDir(dir string) {
	if !slices.Contains(s.settingsDirs, dir) {
		s.settingsDirs, s.hasNewDir = append(s.settingsDirs, dir), true
	}
}

// loadSettings replaces s.workspace, because an analysis in progress may be reading it.
func (s *Session) loadSettings() {
	s.workspace, s.hasNewDir = bundle.NewWorkspace(), false
	for _, dir := range s.settingsDirs {
		_ = s.workspace.AddDirectory(dir) // the analyzer reports the error
	}
}

// IsStale reports whether Refresh would load other settings or another baseline. It reads only file metadata.
func (s *Session) IsStale() bool { return s.hasNewDir || s.workspace.IsStale() }

// NewAnalyzer returns an analyzer that reports the findings of the last Refresh. It checks a package alone if
// its source has changed since. Invalid settings become a finding in each file they cover.
func (s *Session) NewAnalyzer() (*analysis.Analyzer, error) {
	analyzers, err := s.workspace.NewAnalyzers(bundle.Recording{Record: s.record, Digest: s.record.ComputeDigest()})
	if err != nil {
		return nil, err
	}
	// gopls panics if an analyzer with facts is renamed while it runs, so the name that holds the settings'
	// digest moves to a prerequisite, which is in the same cache keys.
	model := analyzers[0]
	model.Requires = append(model.Requires, &analysis.Analyzer{
		Name: model.Name,
		Doc:  "adds the digest of the settings to gopls's cache keys",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	})
	model.Name = "reslintfacts"
	return analyzers[len(analyzers)-1], nil
}

// findSettingsDirs lists the directories below directory that have a settings file. Those that the search
// skips are added when one of their files is opened or linked.
func findSettingsDirs(directory string) (dirs []string) {
	directoryCount := 0
	_ = fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".reslint.y"): // misspelled names too, as they change the result
			dirs = append(dirs, filepath.Dir(filepath.Join(directory, path)))
		case !entry.IsDir() || path == ".":
		case strings.HasPrefix(name, ".") || name == "vendor" || name == "node_modules":
			return fs.SkipDir
		default:
			if directoryCount++; directoryCount > maxDirectoryCount {
				return fs.SkipAll
			}
		}
		return nil
	})
	return dirs
}
