// Package service merges the result of the linker into the records of each package, so that the rules and the map see the whole service.
//
// The paths from a binary's entry points replace those that a package sees by itself. A call that no binary
// reaches keeps its own paths, and so does code that a binary may run in a way that the linker could not follow.
package service

import (
	"go/token"
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
)

// location identifies a range within the module.
type location struct {
	importPath string
	pos        token.Pos
}

func locate(r ref.Range) location {
	if r.In == nil {
		return location{}
	}
	return location{r.In.Package, r.Pos}
}

type merger struct {
	*link.Result
	packages map[string]*model.Package
	usages   map[string]link.Usage
}

// Merge updates packages, which are keyed by import path and include all that were linked. It modifies result.
func Merge(result *link.Result, packages map[string]*model.Package) {
	if len(result.Binaries) == 0 {
		return
	}
	resolvePositions(result, packages)
	m := &merger{Result: result, packages: packages, usages: map[string]link.Usage{}}
	for _, binary := range result.Binaries {
		for id, usage := range binary.Funcs {
			m.usages[id] |= usage
		}
	}
	m.mergeCalls()
	m.dropRefutedRetriedCalls()
	m.mergeRegions()
	m.mergeRetriedCalls()
	m.mergeEntryPoints()
	m.mergeUnchecked()
	m.markOneShotFuncs()
}

func (m *merger) getPackage(r ref.Range) *model.Package { return m.packages[r.In.Package] }

// mergeEntryPoints replaces each local entry point whose handler a binary serves.
func (m *merger) mergeEntryPoints() {
	linked := map[string][]*callpath.EntryPoint{}
	var all []*callpath.EntryPoint
	for _, binary := range m.Binaries {
		for _, entry := range binary.EntryPoints {
			linked[entry.Handler.ID], all = append(linked[entry.Handler.ID], entry), append(all, entry)
		}
	}
	for _, pkg := range m.packages {
		pkg.EntryPoints = slices.DeleteFunc(pkg.EntryPoints, func(local *callpath.EntryPoint) bool {
			if local.Handler == nil || local.IsBranch {
				return false
			}
			for _, entry := range linked[local.Handler.ID] {
				if entry.Path == "" {
					entry.Path, entry.IsHealth = local.Path, local.IsHealth
				}
			}
			return len(linked[local.Handler.ID]) > 0
		})
	}
	for _, entry := range all {
		pkg := m.packages[entry.Handler.Package]
		pkg.EntryPoints = append(pkg.EntryPoints, entry)
	}
}

func (m *merger) mergeUnchecked() {
	for _, pkg := range m.packages {
		pkg.Unchecked = slices.DeleteFunc(pkg.Unchecked, func(call model.UncheckedCall) bool { return call.IsResolvedByLinking && m.hasRun(call.In) })
	}
	isListed := map[location]bool{}
	for _, binary := range m.Binaries {
		for _, call := range binary.Unchecked {
			if pkg := m.getPackage(call.Range); !isListed[locate(call.Range)] {
				isListed[locate(call.Range)] = true
				record := model.UncheckedCall{Range: call.Range, Callee: call.Callee, Reason: "unresolved", Detail: call.Reason}
				if call.Callee == "" {
					record.Reason = model.LimitReason
				}
				pkg.Unchecked = append(pkg.Unchecked, record)
			}
		}
	}
}

// markOneShotFuncs finds the functions that only one-shot programs run, and those whose clients serve only exempt calls.
func (m *merger) markOneShotFuncs() {
	isExempt := map[*ref.Func]bool{}
	for _, pkg := range m.packages {
		pkg.OneShotFuncs, pkg.LongRunningFuncs = map[string]bool{}, map[string]bool{}
		for _, fn := range pkg.Positions.Funcs {
			usage := m.usages[fn.ID]
			sendsOnlyAtStartup := usage&(link.SendsAtStartup|link.SendsLater|link.Possibly) == link.SendsAtStartup
			if usage == link.InOneShot || sendsOnlyAtStartup {
				pkg.OneShotFuncs[fn.ID] = true
			} else if m.usages[fn.ID]&link.InLongRunning != 0 {
				pkg.LongRunningFuncs[fn.ID] = true
			}
		}
		for _, call := range pkg.Calls {
			for _, path := range call.Paths {
				for _, fn := range []*ref.Func{path.Client.In, call.In} {
					wasExempt, isKnown := isExempt[fn]
					isExempt[fn] = path.IsLinked && path.IsExempt && !path.IsLoopback && (wasExempt || !isKnown)
				}
			}
		}
	}
	for fn, isOneShot := range isExempt {
		if fn != nil && isOneShot {
			m.packages[fn.Package].OneShotFuncs[fn.ID] = true
		}
	}
}
