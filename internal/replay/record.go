// Package replay gives other drivers the findings of reslint's own, which links the whole module.
//
// go vet, golangci-lint and gopls show an analyzer one package at a time. They compute a Record before their
// analysis starts, put its digest in their cache keys, and report its findings for each package whose source
// is the one that the record was computed from.
package replay

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/suite"
)

// Record holds the findings of packages, other than those that their baselines accept.
type Record struct {
	// Packages is keyed by directory, with symbolic links resolved.
	Packages map[string]Package
	// Failures names the packages that could not be analyzed.
	Failures []string
	// HasFiles is set if any package was matched, and HasChecks if a rule ran on one.
	HasFiles, HasChecks bool
}

// Package is the part of a Record for one package.
type Package struct {
	ImportPath string
	// FileSums maps the base name of each file to the digest of its content.
	FileSums    map[string]cache.Key
	Diagnostics []driver.Diagnostic
}

// Analyzer computes records.
type Analyzer struct {
	// LoadSuite returns the suite for the module in moduleDir.
	LoadSuite func(moduleDir string) (*suite.Suite, error)
	// Cache may be nil.
	Cache *cache.Cache
}

// AnalyzeModules returns the record of all packages of the modules in roots.
func (a Analyzer) AnalyzeModules(ctx context.Context, roots ...string) (*Record, error) {
	record := &Record{Packages: map[string]Package{}}
	for _, root := range roots {
		if err := a.addPackages(ctx, record, root, "./..."); err != nil {
			return nil, err
		}
	}
	return record, nil
}

// AnalyzePackage returns the record of the package in dir.
func (a Analyzer) AnalyzePackage(ctx context.Context, dir string) (*Record, error) {
	record := &Record{Packages: map[string]Package{}}
	return record, a.addPackages(ctx, record, dir, ".")
}

func (a Analyzer) addPackages(ctx context.Context, record *Record, dir, pattern string) error {
	defer a.Cache.Trim()
	targets, err := listing.ResolveTargets(ctx, dir, []string{pattern})
	if err != nil {
		return err
	}
	target := targets[0] // the others are nested modules
	moduleSuite, err := a.LoadSuite(target.Root)
	if err != nil {
		return err
	}
	accepted, err := baseline.NewFile(moduleSuite.Settings.Baseline).Read()
	if err != nil {
		return err
	}
	result, err := driver.Run(ctx, &listing.Request{Target: target}, driver.Config{Suite: moduleSuite, LoadSuite: a.LoadSuite, Cache: a.Cache})
	if err != nil {
		return err
	}
	record.HasFiles = record.HasFiles || len(result.Files) > 0
	record.HasChecks = record.HasChecks || len(moduleSuite.Enabled) > 0 && len(result.Packages)+len(result.Failures) > 0
	for _, pkg := range driver.ApplyBaseline(result.Packages, accepted) {
		record.Packages[pkg.Dir] = Package{pkg.Path, pkg.FileSums, pkg.Diagnostics}
	}
	for _, failure := range result.Failures {
		record.Failures = append(append(record.Failures, failure.Package), failure.Importers...)
	}
	return nil
}

// ValidateCoverage fails if the settings left nothing to check, so that a build gate does not pass silently.
func (r *Record) ValidateCoverage() error {
	if r.HasFiles && !r.HasChecks {
		return errors.New("nothing was checked: the settings disable every rule or exclude every package")
	}
	return nil
}

// ComputeFindingsDigest returns a digest that changes whenever the findings of an unedited package do.
// Drivers key each package by its own source, so the digest omits sources, directories and line numbers, and most edits
// leave their caches valid.
func (r *Record) ComputeFindingsDigest() cache.Key {
	digest := new(cache.Digest).AddStrings(r.Failures...)
	for _, dir := range slices.Sorted(maps.Keys(r.Packages)) {
		for _, d := range r.Packages[dir].Diagnostics {
			digest.AddStrings(r.Packages[dir].ImportPath, d.Anchor, d.Message)
		}
	}
	return digest.Key()
}

// ComputeDigest returns a digest of the sources and findings of p.
func (p Package) ComputeDigest() cache.Key {
	digest := new(cache.Digest)
	for _, name := range slices.Sorted(maps.Keys(p.FileSums)) {
		digest.AddStrings(name).AddKeys(p.FileSums[name])
	}
	for _, d := range p.Diagnostics {
		digest.AddStrings(d.Anchor, d.Message)
	}
	return digest.Key()
}

// ComputeDigest returns a digest of all sources and findings, for a driver that also analyzes unsaved source.
func (r *Record) ComputeDigest() cache.Key {
	digest := new(cache.Digest)
	for _, dir := range slices.Sorted(maps.Keys(r.Packages)) {
		digest.AddStrings(dir).AddKeys(r.Packages[dir].ComputeDigest())
	}
	return digest.Key()
}
