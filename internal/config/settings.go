// Package config holds reslint's settings and reads them from .reslint.yaml.
package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// AllRules selects every rule in Enable, Disable and Severity.
const AllRules = "all"

// Settings is the content of .reslint.yaml. The zero value is the default.
type Settings struct {
	// Extends names the settings that these build on: a path, or a file in a required module.
	Extends string `yaml:"extends" json:"extends,omitempty"`
	// Baseline is the path of the file of accepted findings. It is absolute once the settings are loaded.
	Baseline string `yaml:"baseline" json:"baseline,omitempty"`
	// Enable and Disable list rule ids and analyzer names; "all" includes the strict rules.
	Enable  []string `yaml:"enable" json:"enable,omitempty"`
	Disable []string `yaml:"disable" json:"disable,omitempty"`
	// Severity overrides the severity of rules' findings.
	Severity []Severity `yaml:"severity" json:"severity,omitempty"`
	// Exclude lists the files and directories that get no findings.
	Exclude Globs `yaml:"exclude" json:"exclude,omitempty"`
	// Gateway is false when the service is not behind a gateway. Unset means true.
	Gateway *bool `yaml:"gateway" json:"gateway,omitempty"`
	// FirstParty lists additional import path prefixes whose function bodies are analyzed.
	FirstParty Prefixes `yaml:"first-party" json:"first-party,omitempty"`
	Layers     Layers   `yaml:"layers" json:"layers,omitzero"`
	Systems    []System `yaml:"systems" json:"systems,omitempty"`
	// Outbound lists the import path prefixes of SDKs whose calls leave the process.
	Outbound Prefixes `yaml:"outbound" json:"outbound,omitempty"`
	Policies []Policy `yaml:"policies" json:"policies,omitempty"`
	DTO      DTO      `yaml:"dto" json:"dto,omitzero"`

	path   string
	values []Value
	// base is the file that Extends names. Its fields other than Enable, Disable and Severity are merged into these.
	base *Settings
}

// Severity sets the level of the findings that Rule selects.
type Severity struct {
	// Rule is a rule id, an analyzer name or AllRules.
	Rule string `yaml:"rule" json:"rule"`
	// Level is "error" or "warning".
	Level string `yaml:"level" json:"level"`
}

// Layers assigns architectural roles to packages whose path does not indicate one.
type Layers struct {
	Core         Globs `yaml:"core" json:"core,omitempty"`
	Repositories Globs `yaml:"repositories" json:"repositories,omitempty"`
	Clients      Globs `yaml:"clients" json:"clients,omitempty"`
}

// System names the remote system that Packages call.
type System struct {
	Name string `yaml:"name" json:"name"`
	// Kind is "internal", "external" or empty.
	Kind     string `yaml:"kind" json:"kind,omitempty"`
	Packages Globs  `yaml:"packages" json:"packages"`
}

// Policy declares a function that runs its callback under resilience policies.
type Policy struct {
	// Func is "import/path.Func" or "import/path.Type.Method".
	Func string `yaml:"func" json:"func"`
	// Provides lists "retry", "breaker", "bulkhead" and "timeout".
	Provides []string `yaml:"provides" json:"provides"`
}

// DTO selects the generated types that count as DTOs, in addition to those of OpenAPI generators.
type DTO struct {
	Protobuf bool `yaml:"protobuf" json:"protobuf,omitempty"`
}

// BehindGateway reports whether a gateway can enforce inbound rate limits.
func (s *Settings) BehindGateway() bool { return s.Gateway == nil || *s.Gateway }

// Globs are patterns relative to the module root.
type Globs []string

// Match reports whether a slash-separated path below the module root matches any pattern.
func (g Globs) Match(path string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		return doublestar.MatchUnvalidated(NormalizeGlob(pattern), path)
	})
}

// NormalizeGlob removes a leading "./" and a trailing "/" from pattern.
func NormalizeGlob(pattern string) string {
	return strings.TrimSuffix(strings.TrimPrefix(pattern, "./"), "/")
}

// Prefixes are import paths, each of which matches itself and its subpackages.
type Prefixes []string

// Match reports whether importPath is at or below any prefix.
func (p Prefixes) Match(importPath string) bool {
	return slices.ContainsFunc(p, func(prefix string) bool {
		rest, ok := strings.CutPrefix(importPath, strings.TrimSuffix(prefix, "/"))
		return ok && (rest == "" || rest[0] == '/')
	})
}

// MatchBelow reports whether a glob matches path, or one of its parent directories, relative to root.
func (g Globs) MatchBelow(root, path string) bool {
	relativePath, err := filepath.Rel(root, path)
	for ; err == nil && relativePath != "." && filepath.IsLocal(relativePath); relativePath = filepath.Dir(relativePath) {
		if g.Match(filepath.ToSlash(relativePath)) {
			return true
		}
	}
	return false
}
