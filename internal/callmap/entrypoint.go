package callmap

import (
	"cmp"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

// EntryPoint is a route, an RPC method or a job.
type EntryPoint struct {
	// Kind is "route", "rpc" or "job".
	Kind string
	// Route is the constant path under which it is registered, if that is known.
	Route string
	// Binary is the import path of the main package that runs it. It is empty in a library.
	Binary            string
	Package, Function string
	File              string
	Line              int
	// Dependencies are in order of impact, the worst first.
	Dependencies []Dependency
}

// Dependency is a system that an entry point calls, with the worst case of any one of those calls.
type Dependency struct {
	System    string
	Internal  bool
	CallCount int
	Protected Cover
	Attempts  Bound[int64]
	Wait      Bound[time.Duration]
	Impact    Impact
}

// Impact is what happens to an entry point when a system hangs.
type Impact string

// The values of Impact.
const (
	// Stalls says that the entry point waits for a call with no timeout, or with no limit on its attempts.
	Stalls Impact = "stalls"
	// MayStall says that the code does not show whether a timeout applies, or whether the entry point waits.
	MayStall Impact = "may stall"
	// Fails says that the call returns an error after a bounded wait.
	Fails Impact = "fails"
	// FallsBack says that a fallback policy replaces that error.
	FallsBack Impact = "falls back"
)

// Impacts lists the impacts from the worst to the best.
var Impacts = []Impact{Stalls, MayStall, Fails, FallsBack}

// CompareImpacts orders the worse impact first.
func CompareImpacts(a, b Impact) int { return slices.Index(Impacts, a) - slices.Index(Impacts, b) }

var entryKinds = map[callpath.EntryKind]string{callpath.RouteEntry: "route", callpath.RPCEntry: "rpc", callpath.JobEntry: "job"}

func listEntryPoints(pkg *model.Package) []EntryPoint {
	var entryPoints []EntryPoint
	for _, entry := range pkg.EntryPoints {
		// A branch is a part of another entry point, and a handler of another package is listed there.
		if entry.IsBranch || entry.Handler == nil {
			continue
		}
		// A generator may write the method that a binary serves, around hand-written logic.
		file := pkg.FindFile(entry.Handler.Pos)
		if isServed := entry.Binary != ""; file == nil || file.IsExcluded || file.IsGenerated && !isServed {
			continue
		}
		kind := entry.Kind
		if entry.Handler.IsRPCMethod {
			kind = callpath.RPCEntry
		}
		// A helper that writes a response has a handler's parameters too.
		if mayBeHelper := kind == callpath.RouteEntry && entry.Binary == "" && entry.Path == ""; mayBeHelper && len(entry.Calls) == 0 {
			continue
		}
		position := pkg.Fset.Position(entry.Handler.Pos)
		entryPoints = append(entryPoints, EntryPoint{
			Kind: entryKinds[kind], Route: entry.Path, Binary: entry.Binary, Package: pkg.Path, Function: formatHandler(kind, entry.Handler),
			File: position.Filename, Line: position.Line, Dependencies: listDependencies(pkg, entry),
		})
	}
	return entryPoints
}

func formatHandler(kind callpath.EntryKind, handler *ref.Func) string {
	if isClosure := handler.Parent != nil; isClosure && kind == callpath.JobEntry && !handler.InHandler {
		return "the job in " + handler.String()
	}
	return handler.String()
}

func listDependencies(pkg *model.Package, entry *callpath.EntryPoint) []Dependency {
	var dependencies []Dependency
	// One call site may be reached on several paths.
	isCounted := map[ref.Range]bool{}
	for _, call := range entry.Calls {
		site, system := findCallSite(pkg, call)
		added := describeDependency(entry.Kind, call, system)
		index := slices.IndexFunc(dependencies, func(d Dependency) bool { return d.System == added.System && d.Internal == added.Internal })
		if index < 0 {
			index, dependencies = len(dependencies), append(dependencies, added)
		}
		dependency := &dependencies[index]
		dependency.mergeWorstCase(added)
		if !isCounted[site] || dependency.CallCount == 0 {
			isCounted[site] = true
			dependency.CallCount++
		}
	}
	slices.SortFunc(dependencies, func(a, b Dependency) int {
		return cmp.Or(CompareImpacts(a.Impact, b.Impact), cmp.Compare(a.System, b.System))
	})
	return dependencies
}

// findCallSite returns the range and the system of the outbound call that call leads to.
func findCallSite(pkg *model.Package, call *callpath.EntryCall) (ref.Range, ref.System) {
	if call.Call != nil {
		return call.Call.Range, call.Call.System
	}
	for _, local := range pkg.Calls {
		if local.Range == call.Path.Range {
			return local.Range, local.System
		}
	}
	return call.Path.Range, ref.System{Name: cmp.Or(call.Path.SystemName, UnknownSystem), IsInternal: call.Path.IsRPC}
}

func describeDependency(kind callpath.EntryKind, call *callpath.EntryCall, system ref.System) Dependency {
	dependency := Dependency{System: system.Name, Internal: system.IsInternal, Protected: covers[call.Path.IsProtected(system)]}
	dependency.Attempts, dependency.Wait = computeBounds(call.Path)
	if call.Poll != nil {
		// The bounds are those of one iteration.
		isUnlimited := dependency.Wait.Unlimited || call.Poll.MaxWait.IsUnlimited()
		dependency.Attempts, dependency.Wait = Bound[int64]{}, Bound[time.Duration]{Known: isUnlimited, Unlimited: isUnlimited}
	}
	dependency.Impact = classifyImpact(kind, call.Path, dependency.Wait)
	return dependency
}

func classifyImpact(kind callpath.EntryKind, path *callpath.Path, wait Bound[time.Duration]) Impact {
	hasTimeout := path.Has(catalog.Timeout)
	isUnbounded := hasTimeout == summary.No || path.IgnoresContext || wait.Unlimited
	// A job is a goroutine itself. The analysis does not know whether a handler waits for one that it starts.
	mayNotWait := kind != callpath.JobEntry && path.Kinds.Context.Has(summary.Detached)
	switch {
	case isUnbounded && !mayNotWait:
		return Stalls
	case isUnbounded, hasTimeout == summary.Unknown:
		return MayStall
	case path.Kinds.Policy.Has(catalog.Fallback):
		return FallsBack
	}
	return Fails
}

// mergeWorstCase gives d the worse of its own values and those of other.
func (d *Dependency) mergeWorstCase(other Dependency) {
	if CompareCovers(other.Protected, d.Protected) < 0 {
		d.Protected = other.Protected
	}
	if CompareImpacts(other.Impact, d.Impact) < 0 {
		d.Impact = other.Impact
	}
	d.Attempts, d.Wait = d.Attempts.max(other.Attempts), d.Wait.max(other.Wait)
}
