package mapview

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/terminal"
)

// view is the map as all three renderings show it.
type view struct {
	Options
	// Root is the import path that the packages share.
	Root        string
	Systems     []*system
	Total       callCounts
	EntryPoints []*entryPoint
	Unchecked   []callmap.Unchecked
	// UncheckedCallCount counts the calls in Unchecked.
	UncheckedCallCount int

	systemIndexes map[systemKey]int
}

type systemKey struct {
	name       string
	isInternal bool
}

// system is one called system. The one with most unprotected calls comes first.
type system struct {
	Name  string
	Kind  string
	Calls []callmap.Call
	Total callCounts
	// Dependents are in order of impact, the worst first.
	Dependents []dependent
}

// callCounts counts calls by whether they are fully protected.
type callCounts struct {
	Calls       int `json:"calls"`
	Protected   int `json:"protected"`
	Unprotected int `json:"unprotected"`
	Unknown     int `json:"unknown"`
}

func (t *callCounts) add(call callmap.Call) {
	t.Calls++
	switch call.Protected {
	case callmap.Yes:
		t.Protected++
	case callmap.No:
		t.Unprotected++
	default:
		t.Unknown++
	}
}

// Worst is the cover of the least protected call.
func (t callCounts) Worst() callmap.Cover {
	switch {
	case t.Unprotected > 0:
		return callmap.No
	case t.Unknown > 0:
		return callmap.Unknown
	}
	return callmap.Yes
}

func (t callCounts) String() string {
	text := fmt.Sprintf("%d of %s fully protected", t.Protected, terminal.FormatCount(t.Calls, "call"))
	if t.Unknown > 0 {
		text += fmt.Sprintf(", %d unknown", t.Unknown)
	}
	return text
}

// FormatPercent returns the protected share of all calls, checked or not, rounded down. It returns "" in place of
// 100% if other code was not checked, because that code may hold more calls.
func (v *view) FormatPercent() string {
	percent := 100 * v.Total.Protected / max(v.Total.Calls+v.UncheckedCallCount, 1)
	if percent == 100 && len(v.Unchecked)+len(v.Errors) > 0 {
		return ""
	}
	return fmt.Sprintf("%d%%", percent)
}

func newView(packages []callmap.Package, options Options) *view {
	v := &view{Options: options, Root: findCommonRoot(packages), systemIndexes: map[systemKey]int{}}
	v.addSystems(packages)
	v.addEntryPoints(packages)
	v.addUnchecked(packages)
	return v
}

func (v *view) addSystems(packages []callmap.Package) {
	var calls []callmap.Call
	for _, pkg := range packages {
		for _, call := range pkg.Calls {
			call.Package, call.File = cmp.Or(call.Package, pkg.Path), output.MakeRelative(v.Dir, call.File)
			call.System = cmp.Or(call.System, callmap.UnknownSystem)
			for _, cover := range []*callmap.Cover{&call.Timeout.Cover, &call.Breaker.Cover, &call.Bulkhead.Cover, &call.Retry.Cover, &call.Protected} {
				*cover = cmp.Or(*cover, callmap.Unknown)
			}
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b callmap.Call) int {
		return cmp.Or(
			callmap.CompareCovers(a.Protected, b.Protected),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		)
	})

	systems := map[systemKey]*system{}
	for _, call := range calls {
		key := systemKey{call.System, call.Internal}
		if systems[key] == nil {
			systems[key] = &system{Name: call.System, Kind: formatKind(call.Internal)}
			v.Systems = append(v.Systems, systems[key])
		}
		systems[key].Calls = append(systems[key].Calls, call)
		systems[key].Total.add(call)
		v.Total.add(call)
	}
	slices.SortFunc(v.Systems, func(a, b *system) int {
		return cmp.Or(
			cmp.Compare(b.Total.Unprotected, a.Total.Unprotected), cmp.Compare(b.Total.Unknown, a.Total.Unknown),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind),
		)
	})
	for i, system := range v.Systems {
		v.systemIndexes[systemKey{system.Name, system.Calls[0].Internal}] = i
	}
}

// findCommonRoot returns the module's path, or what the paths of several modules share.
func findCommonRoot(packages []callmap.Package) string {
	var modules []string
	for _, pkg := range packages {
		modules = append(modules, strings.TrimSuffix(pkg.Path, "/"+pkg.Dir))
	}
	return findCommonPath(modules)
}

// findCommonPath returns the longest import path that all the paths are at or below.
func findCommonPath(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	common := paths[0]
	for _, other := range paths {
		for !strings.HasPrefix(other+"/", common+"/") {
			if common = path.Dir(common); common == "." || common == "/" {
				return ""
			}
		}
	}
	return common
}

func formatKind(isInternal bool) string {
	if isInternal {
		return "internal"
	}
	return "external"
}
