package driver

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/pipeline"
)

// computeRunKey hashes every input of the run's packages. It needs no analysis result.
func (r *run) computeRunKey() cache.Key {
	digest := new(cache.Digest).AddStrings("run").AddKeys(r.suitesByDir[r.request.Root].key)
	for _, root := range r.roots {
		digest.AddStrings(root.Path)
	}
	digest.AddStrings(strconv.Itoa(len(r.otherMains)))
	for _, n := range r.summarized {
		digest.AddKeys(n.transitiveKey, n.suite.key).AddStrings(n.getExternalInputs(), strconv.FormatBool(n.suite.err == nil))
	}
	return digest.Key()
}

// checkProgram runs the link and check stages on the packages that were summarized, and returns the results
// of the roots among them.
func (r *run) checkProgram() (packages []Package, err error) {
	defer recoverAsError(&err, r.request.Root)
	nodes := slices.DeleteFunc(slices.Clone(r.summarized), hasFailed)
	slices.SortFunc(nodes, func(a, b *node) int { return strings.Compare(a.Path, b.Path) })
	summaries := make([]pipeline.Summary, len(nodes))
	for i, n := range nodes {
		summaries[i] = n.result.Load().Summary
	}
	program, err := pipeline.DecodeProgram(summaries)
	if err != nil {
		return nil, err
	}
	for i, n := range nodes {
		program.Packages[i].Settings = n.suite.Settings
	}
	linked, err := r.linkMains()
	if err != nil {
		return nil, err
	}
	program.Merge(linked)
	findings := program.Check(r.Suite.Enabled)

	for i, n := range nodes {
		if !n.isRequested {
			continue
		}
		pkg := Package{Path: n.Path, Dir: n.Dir, Coverage: callmap.ComputeCoverage(program.Packages[i])}
		pkg.FileSums = make(map[string]cache.Key, len(n.Files))
		for _, name := range n.Files {
			pkg.FileSums[name] = n.directory.Files[name].Sum
		}
		for _, finding := range findings[program.Packages[i]] {
			pkg.Diagnostics = append(pkg.Diagnostics, r.convertFinding(n, program.Fset, finding))
		}
		if r.KeepRecords {
			pkg.Records = program.Packages[i]
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}
