package entrypoint

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// FindRoutePath returns the last constant part of the path under which call may register a handler, or "".
func (a *Analyzer) FindRoutePath(call *ssa.CallCommon) string {
	// Routers take the handler as the last argument.
	if len(call.Args) == 0 || typesutil.IsScalar(call.Args[len(call.Args)-1].Type()) {
		return ""
	}
	if slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return IsHandlerType(arg.Type()) }) {
		return a.qualifyPath(call, a.findMountedPath(call, map[*ssa.CallCommon]bool{}))
	}
	return cmp.Or(term.Map(call.Args, getConstantPath)...)
}

// qualifyPath adds the method and the router's prefix to a path such as /live, since they decide whether it is that of a probe.
func (a *Analyzer) qualifyPath(call *ssa.CallCommon, path string) string {
	symbol := a.effects.Callees.FindCallee(call)
	if symbol == nil || !symbol.IsMethod() || !catalog.AmbiguousHealthPath.MatchString(path) {
		return path
	}
	if method := strings.ToUpper(symbol.Func.Name()); slices.Contains(catalog.WriteMethods, method) {
		return method + " " + path
	}
	index := strings.Index(path, "/")
	return path[:index] + strings.TrimSuffix(a.findRouterPath(call, map[*ssa.CallCommon]bool{call: true}), "/") + path[index:]
}

// IsHandlerType reports whether t is a handler function, the handler interface or a slice of either.
func IsHandlerType(t types.Type) bool {
	t = typesutil.StripSlice(t)
	if signature, ok := t.Underlying().(*types.Signature); ok {
		return typesutil.HasParamOfKind(signature, catalog.HandlerParam)
	}
	declared := typesutil.FindTypeName(t)
	return declared != nil && catalog.IsHandlerInterface(typesutil.GetPackagePath(declared), declared.Name())
}

// getConstantPath returns the text of v if it is a constant that can be a path, or else "".
func getConstantPath(v ssa.Value) string {
	if text := ssautil.GetConstantText(v); strings.Contains(text, "/") {
		return text
	}
	return ""
}

// findSiblingPath returns the constant path in another field of the route table entry that has the field handler, or "".
func findSiblingPath(handler *ssa.FieldAddr) string {
	path := ""
	ssautil.WalkUses(handler.X, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		if used == handler.X && ssautil.Is[*ssa.FieldAddr](user) {
			return ssautil.Follow
		}
		if store, ok := user.(*ssa.Store); ok {
			if path = getConstantPath(store.Val); path != "" {
				return ssautil.Stop
			}
		}
		return ssautil.Skip
	})
	return path
}

// findMountedPath returns the path in the arguments of call. For the root of a router, it returns the router's own path.
func (a *Analyzer) findMountedPath(call *ssa.CallCommon, visited map[*ssa.CallCommon]bool) string {
	if visited[call] {
		return ""
	}
	visited[call] = true
	path, isComplete := a.findPathSuffix(call)
	isRouterRoot := isComplete && (path == "" || path == "/")
	if !isRouterRoot || call.Signature().Recv() == nil {
		return path
	}
	return cmp.Or(a.findRouterPath(call, visited), path)
}

// findRouterPath returns the last constant part of the path of the router that is the receiver of call, or "".
func (a *Analyzer) findRouterPath(call *ssa.CallCommon, visited map[*ssa.CallCommon]bool) string {
	router := a.effects.Values.ComputeAccessPath(ssautil.ListArguments(call)[0]).Root
	for _, mount := range a.listMounts(router) {
		if prefix := a.findMountedPath(mount, visited); prefix != "" {
			return prefix
		}
	}
	return ""
}

// findPathSuffix returns the last constant text with a slash in the arguments of call.
// It stops at a string that may be an unknown path, and then isComplete is false.
func (a *Analyzer) findPathSuffix(call *ssa.CallCommon) (path string, isComplete bool) {
	for _, arg := range call.Args {
		if !typesutil.IsBasic(arg.Type(), types.IsString) {
			continue
		}
		text := a.effects.Values.Evaluate(arg)
		if suffix := a.effects.Requests.FindTextSuffix(text); strings.Contains(suffix, "/") {
			path = suffix
		} else if text.Op != term.OpText {
			return path, false
		}
	}
	return path, true
}

// listMounts lists the calls that can give router its path: the one that creates it,
// and those that receive it or the function that configures it.
func (a *Analyzer) listMounts(router ssa.Value) []*ssa.CallCommon {
	var mounts []*ssa.CallCommon
	var users []ssa.Instruction
	switch router := router.(type) {
	case *ssa.Call:
		mounts = append(mounts, router.Common())
		for _, user := range ssautil.ListReferrers(router) {
			if converted, ok := user.(ssa.Value); ok && ssautil.StripConversions(converted) == router {
				users = append(users, ssautil.ListReferrers(converted)...)
			}
		}
	case *ssa.Parameter:
		configurer := a.source.GetFunc(router.Parent())
		users = configurer.Uses
		if configurer.Closure != nil {
			users = ssautil.ListReferrers(configurer.Closure)
		}
	}
	for _, user := range users {
		if call, ok := user.(*ssa.Call); ok {
			mounts = append(mounts, call.Common())
		}
	}
	return mounts
}
