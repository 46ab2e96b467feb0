package callmap

import (
	"fmt"
	"go/token"
	"math"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

// Build describes the hand-written files of pkg.
func Build(pkg *model.Package) Package {
	mapped := Package{Path: pkg.Path, Dir: pkg.Dir, Role: getRole(pkg), EntryPoints: listEntryPoints(pkg), Unchecked: listUnchecked(pkg)}
	for _, call := range listCalls(pkg) {
		mapped.Calls = append(mapped.Calls, describeCall(pkg, call))
	}
	return mapped
}

func listCalls(pkg *model.Package) []*callpath.Call {
	return slices.DeleteFunc(slices.Clone(pkg.Calls), func(call *callpath.Call) bool { return !isMapped(pkg, call.Pos) })
}

// isMapped reports whether pos is in a file of pkg that can get findings.
func isMapped(pkg *model.Package, pos token.Pos) bool {
	file := pkg.FindFile(pos)
	return file != nil && !file.IsExcluded && !file.IsGenerated
}

func getRole(pkg *model.Package) string {
	switch {
	case pkg.IsCore:
		return "core"
	case pkg.IsLowLevelClient:
		return "client"
	case pkg.IsRepository:
		return "repository"
	case slices.ContainsFunc(pkg.Files, func(file model.File) bool { return file.IsGeneratedClient }):
		return "client"
	}
	return ""
}

var covers = map[summary.Tristate]Cover{summary.Yes: Yes, summary.No: No, summary.Unknown: Unknown}

func describeCall(pkg *model.Package, call *callpath.Call) Call {
	path, _ := call.FindLeastProtectedPath()
	position := pkg.Fset.Position(call.Pos)
	described := Call{
		System: call.System.Name, Internal: call.System.IsInternal, Method: findCommonMethod(call), Callee: call.Callee,
		Package: pkg.Path, Function: call.In.String(), File: position.Filename, Line: position.Line, Column: position.Column,
		Timeout:  Layer{Cover: covers[path.Has(catalog.Timeout)], Value: formatDuration("", path.Timeout)},
		Breaker:  describeLayer(path, catalog.Breaker),
		Bulkhead: describeLayer(path, catalog.Bulkhead),
		Retry:    describeLayer(path, catalog.Retry),

		Protected: covers[path.IsProtected(call.System)],
	}
	if path.IgnoresContext {
		described.Timeout = Layer{Cover: No, Value: "not passed on"}
	}
	described.Attempts, described.Wait = computeBounds(path)
	return described
}

func computeBounds(path *callpath.Path) (attempts Bound[int64], wait Bound[time.Duration]) {
	if path.Has(catalog.Retry) == summary.Unknown {
		return attempts, wait
	}
	return newBound[int64](policy.CountAttempts(path.Policies)), newBound[time.Duration](path.ComputeMaxWait())
}

// findCommonMethod returns the method that call has on all its paths, or "".
func findCommonMethod(call *callpath.Call) string {
	if call.IsRPC {
		return "gRPC"
	}
	method := call.Paths[0].Method
	if slices.ContainsFunc(call.Paths, func(path *callpath.Path) bool { return path.Method != method }) {
		return ""
	}
	return method
}

func describeLayer(path *callpath.Path, kind catalog.PolicyKind) Layer {
	layer := Layer{Cover: covers[path.Has(kind)]}
	switch found := policy.Find(path.Policies, kind); {
	case found == nil:
	case found.IsCreatedPerCall && kind != catalog.Retry:
		layer = Layer{Cover: No, Value: "made per call"}
	case kind == catalog.Retry && found.Attempts.IsConstant():
		layer.Value = fmt.Sprintf("%.0f attempts", found.Attempts.Value)
	case kind == catalog.Bulkhead && found.Limit.IsConstant():
		layer.Value = fmt.Sprintf("%.0f at once", found.Limit.Value)
	case kind == catalog.Breaker:
		layer.Value = formatDuration("opens for ", found.Limit)
	}
	return layer
}

// formatDuration prints a positive constant duration after prefix. It returns "" for any other.
func formatDuration(prefix string, duration policy.Quantity) string {
	if !duration.IsConstant() || duration.Value == 0 {
		return ""
	}
	return prefix + time.Duration(duration.Value).String()
}

func newBound[T int64 | time.Duration](quantity policy.Quantity) Bound[T] {
	// The cap keeps the conversion from overflowing.
	value := T(min(quantity.Value, math.MaxInt64/2))
	return Bound[T]{Known: quantity.IsConstant() || quantity.IsUnlimited(), Unlimited: quantity.IsUnlimited(), Value: value}
}
