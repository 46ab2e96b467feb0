package mapview

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/output"
)

// entryPoint is an entry point with the texts that identify it.
type entryPoint struct {
	callmap.EntryPoint
	// Name is the route, or else the function. Label is the kind, and the binary if there are several.
	Name, Label string
}

// dependent is an entry point that calls some system.
type dependent struct {
	*entryPoint
	Dependency callmap.Dependency
}

// addEntryPoints lists the entry points of packages, the worst impact first, and adds each to the systems that it calls.
func (v *view) addEntryPoints(packages []callmap.Package) {
	binaries := map[string]bool{}
	for _, pkg := range packages {
		for _, entry := range pkg.EntryPoints {
			entry.File = output.MakeRelative(v.Dir, entry.File)
			v.EntryPoints = append(v.EntryPoints, &entryPoint{EntryPoint: entry, Name: cmp.Or(entry.Route, entry.Function), Label: entry.Kind})
			if entry.Binary != "" {
				binaries[entry.Binary] = true
			}
		}
	}
	slices.SortStableFunc(v.EntryPoints, func(a, b *entryPoint) int {
		return cmp.Or(a.rankImpact()-b.rankImpact(), cmp.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Binary, b.Binary))
	})
	for _, entry := range v.EntryPoints {
		if len(binaries) > 1 && entry.Binary != "" {
			entry.Label += " in " + cmp.Or(strings.TrimPrefix(strings.TrimPrefix(entry.Binary, v.Root), "/"), path.Base(entry.Binary))
		}
		for _, dependency := range entry.Dependencies {
			if index := v.FindSystemIndex(dependency); index >= 0 {
				v.Systems[index].Dependents = append(v.Systems[index].Dependents, dependent{entry, dependency})
			}
		}
	}
	for _, system := range v.Systems {
		slices.SortStableFunc(system.Dependents, func(a, b dependent) int { return callmap.CompareImpacts(a.Dependency.Impact, b.Dependency.Impact) })
	}
}

func (e *entryPoint) rankImpact() int {
	if len(e.Dependencies) == 0 {
		return len(callmap.Impacts)
	}
	return slices.Index(callmap.Impacts, e.Dependencies[0].Impact)
}

// FindSystemIndex returns the index in Systems of the system of dependency, or -1 if its calls are in no mapped package.
func (v *view) FindSystemIndex(dependency callmap.Dependency) int {
	if index, ok := v.systemIndexes[systemKey{dependency.System, dependency.Internal}]; ok {
		return index
	}
	return -1
}

// dependencyHeadings name the cells that listDependencyCells returns.
var dependencyHeadings = []string{"Calls", "Protected", "Attempts", "Max wait", "If it hangs"}

func listDependencyCells(dependency callmap.Dependency) []cell {
	return []cell{
		{strconv.Itoa(dependency.CallCount), neutral}, newCoverCell(dependency.Protected),
		newAttemptsCell(dependency.Attempts), newWaitCell(dependency.Wait), newImpactCell(dependency.Impact),
	}
}

// impactStyles gives each impact its status, and its verb for several entry points.
var impactStyles = map[callmap.Impact]struct {
	status cellStatus
	plural string
}{
	callmap.Stalls:    {missing, "stall"},
	callmap.MayStall:  {undetermined, "may stall"},
	callmap.Fails:     {bounded, "fail"},
	callmap.FallsBack: {present, "fall back"},
}

func newImpactCell(impact callmap.Impact) cell {
	return cell{string(impact), impactStyles[impact].status}
}

// SummarizeImpact counts the dependents of s by impact, as in "2 stall, 1 fails".
func (s *system) SummarizeImpact() string {
	counts := map[callmap.Impact]int{}
	for _, dependent := range s.Dependents {
		counts[dependent.Dependency.Impact]++
	}
	var parts []string
	for _, impact := range callmap.Impacts {
		if count := counts[impact]; count == 1 {
			parts = append(parts, "1 "+string(impact))
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %s", count, impactStyles[impact].plural))
		}
	}
	return strings.Join(parts, ", ")
}
