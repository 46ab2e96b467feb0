package bundle

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
)

// loadedSettings is the result of loading one settings file.
type loadedSettings struct {
	settings config.Settings
	suite    *suite.Suite
	err      error
}

// Workspace gives each of several modules its own settings, read once. It must not be modified after
// NewAnalyzers.
type Workspace struct {
	// settingsByPath is keyed by the settings file's path. The key "" holds the defaults.
	settingsByPath map[string]loadedSettings
	// overridePath is the file that RESLINT_CONFIG names for every module.
	overridePath string
	// lookupErrors holds the errors from config.Find, which are part of the cache key.
	lookupErrors []byte
	inputs       inputs
}

// NewWorkspace returns a workspace that knows only the default settings.
func NewWorkspace() *Workspace {
	return &Workspace{settingsByPath: map[string]loadedSettings{"": loadSettings("", ".", nil)}, inputs: newInputs()}
}

// AddDirectory reads the settings that apply in dir. Its error is also reported in each file that they cover.
func (w *Workspace) AddDirectory(dir string) error {
	if w.overridePath != "" {
		return nil
	}
	path, err := w.inputs.findSettings(dir)
	if err != nil {
		w.lookupErrors = fmt.Appendln(w.lookupErrors, err)
		return err
	}
	// An invalid file may extend a module that only the module in dir requires.
	if s, known := w.settingsByPath[path]; !known || s.err != nil {
		w.inputs.trackFile(path)
		s = loadSettings(path, dir, w.inputs.trackFile)
		w.inputs.trackFile(s.settings.Baseline)
		w.settingsByPath[path] = s
	}
	if os.Getenv(config.EnvVar) != "" {
		w.overridePath = path
	}
	return w.settingsByPath[path].err
}

// IsStale reports whether the settings of an added directory, a file that they extend, or their baseline has changed.
func (w *Workspace) IsStale() bool { return w.inputs.hasChanged() }

func loadSettings(path, dir string, track func(path string)) (s loadedSettings) {
	if s.settings, s.err = config.LoadForModule(path, dir, suite.Names(), track); s.err == nil {
		s.suite, s.err = suite.New(s.settings, suite.Options{})
	}
	return s
}

// NewRecordAnalyzer returns an analyzer that uses the settings loaded so far, and reads those of any other module.
func (w *Workspace) NewRecordAnalyzer() replay.Analyzer {
	return replay.Analyzer{Cache: cache.OpenDefault(), LoadSuite: func(moduleDir string) (_ *suite.Suite, err error) {
		path := w.overridePath
		if path == "" {
			if path, err = config.Find("", moduleDir); err != nil {
				return nil, err
			}
		}
		s, known := w.settingsByPath[path]
		if !known {
			s = loadSettings(path, moduleDir, nil)
		}
		if s.err != nil {
			return nil, s.err
		}
		return suite.New(s.settings, suite.Options{Command: true})
	}}
}

// ComputeKey returns a string that changes whenever the loaded settings do.
func (w *Workspace) ComputeKey() string {
	key := string(w.lookupErrors)
	for _, path := range slices.Sorted(maps.Keys(w.settingsByPath)) {
		s := w.settingsByPath[path]
		key += fmt.Sprintln(path, path == w.overridePath, s.settings.Digest(), s.err)
	}
	return key
}

// NewAnalyzers calls New with the settings loaded so far.
func (w *Workspace) NewAnalyzers(recording Recording) ([]*analysis.Analyzer, error) {
	paths := slices.Sorted(maps.Keys(w.settingsByPath))
	for _, path := range paths {
		recording.AddBaseline(w.settingsByPath[path].settings.Baseline)
	}
	return New(w.ComputeKey(), func(pass *analysis.Pass) (*suite.Suite, error) {
		path, err := w.findSettingsPath(pass, paths)
		if err != nil {
			return nil, err
		}
		s, known := w.settingsByPath[path]
		if !known {
			return nil, fmt.Errorf("%s is not loaded yet; if gopls runs with -remote, restart it in that directory", path)
		}
		return s.suite, s.err
	}, recording)
}

func (w *Workspace) findSettingsPath(pass *analysis.Pass, paths []string) (string, error) {
	if w.overridePath != "" {
		return w.overridePath, nil
	}
	if m := pass.Module; m != nil && m.Version == "" && m.Dir != "" {
		// The recorded lookup agrees with the cache key, even if a file has been added or removed since.
		if recorded, isRecorded := w.inputs.lookups[m.Dir]; isRecorded {
			return recorded.path, recorded.err
		}
		return config.Find("", m.Dir)
	}
	// A dependency uses the first settings that list it as first-party, if any do.
	for _, path := range paths {
		if s := w.settingsByPath[path]; s.settings.FirstParty.Match(pass.Pkg.Path()) {
			return path, nil
		}
	}
	return "", nil
}
