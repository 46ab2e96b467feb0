// Package entrypoint finds where control enters a package: its entry points, its start-up code and its routes.
//
// A function runs at start-up if main, init or a command is the only way to reach it. That is the least fixed
// point over the static callers, so a recursive function does not count as start-up code. Routes come from one scan
// for handlers that are passed to a call, or stored in a table, beside a constant path.
//
// The analysis sees one package. It assumes that an exported function has callers elsewhere, and it knows only
// the last constant part of a path.
package entrypoint

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Analyzer holds the entry points of one package.
type Analyzer struct {
	// IsCore says that the package belongs to the domain layer.
	IsCore bool
	// HasHandlers says that some function serves inbound requests.
	HasHandlers bool
	// IsOneShot marks a main package, or a package of commands, that serves nothing and so runs once.
	IsOneShot bool

	effects *effects.Summarizer
	source  *source.Package

	routes        []Route
	runsAtStartup map[*source.FuncInfo]bool
	returnedTypes map[*types.TypeName]bool
}

// NewAnalyzer classifies the package of summarizer. It sets Ref.RunsAtStartup and Summary.ServesHealth on every function.
func NewAnalyzer(summarizer *effects.Summarizer) *Analyzer {
	a := &Analyzer{effects: summarizer, source: summarizer.Source, runsAtStartup: map[*source.FuncInfo]bool{}}
	a.classifyPackage()
	for _, fn := range a.source.Functions {
		fn.Ref.RunsAtStartup = a.isStartupCode(fn)
	}
	a.collectRoutes()
	return a
}

func (a *Analyzer) classifyPackage() {
	hasCommands, isServer := a.source.IsMain(), false
	for _, fn := range a.source.Functions {
		servesRequests := a.effects.Summarize(fn).EffectSet.Has(catalog.ServesRequests)
		a.HasHandlers = a.HasHandlers || fn.Ref.IsHandler
		hasCommands = hasCommands || fn.Ref.IsCommand
		isServer = isServer || servesRequests || a.RunsForever(fn)
	}
	a.IsOneShot = hasCommands && !a.HasHandlers && !isServer

	hasGeneratedCode := slices.ContainsFunc(a.source.Files, func(file *source.File) bool {
		return file.Generator != nil && file.Generator.Output != catalog.Mock
	})
	// A path is weaker evidence than the settings: handlers or a generated client contradict it.
	isCoreByPath := a.effects.Callees.HasCorePath(a.source.Pass.Pkg.Path()) && !a.HasHandlers && !hasGeneratedCode
	a.IsCore = isCoreByPath || a.source.Settings.Layers.Core.Match(a.source.Dir)
}

// RunsForever reports whether fn registers a job or a task, or has an event loop.
func (a *Analyzer) RunsForever(fn *source.FuncInfo) bool {
	registersJob := slices.ContainsFunc(a.effects.Summarize(fn).Effects, func(effect *summary.Effect) bool {
		return effect.Frames.HasContext(summary.Scheduled | summary.Task)
	})
	return registersJob || slices.ContainsFunc(a.effects.Loops.ListLoops(fn), a.isEndlessLoop)
}

// isEndlessLoop reports whether loop may make outbound calls for as long as the process runs.
func (a *Analyzer) isEndlessLoop(loop *retryloop.Loop) bool {
	isRetry := len(loop.Attempts) > 0
	maySend := slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		return call.EffectSet.Has(catalog.Outbound | catalog.Unknown)
	})
	if isRetry || !maySend {
		return false
	}
	if len(loop.ListExits()) == 0 {
		return true
	}
	// A channel that the package closes, such as one that gathers results, ends the loop.
	readsOpenChannel := slices.ContainsFunc(loop.ListReceivedChannels(), func(channel ssa.Value) bool {
		return !a.effects.IsClosedChannel(channel)
	})
	return readsOpenChannel && !a.effects.Loops.ExitsOnResponse(loop)
}

// IsEntryPoint reports whether code outside the package, or the Go runtime, can run the local function fn.
func (a *Analyzer) IsEntryPoint(fn *source.FuncInfo) bool {
	switch {
	case fn.Ref.IsLowLevelClient:
		// Its callers are responsible for its calls.
		return false
	case fn.Ref.IsHandler && len(fn.Callers) == 0:
		return true
	case fn.Ref.Parent != nil:
		return fn.Ref.IsCommand && !a.effects.IsReached(fn)
	case ssautil.IsInit(fn.SSA), a.source.IsMainFunc(fn.SSA):
		return true
	case !a.source.IsExposed(fn):
		return fn.Ref.IsHandler && len(fn.Uses) > 0
	}
	receiver := typesutil.FindReceiver(fn.SSA.Signature)
	if receiver == nil || isImportable(a.source, receiver) {
		return true
	}
	// The package may keep a private type behind another, and then only it calls the exported methods.
	return !a.effects.IsReached(fn) || a.isReturnedType(receiver)
}

func isImportable(pkg *source.Package, declared *types.TypeName) bool {
	return declared.Exported() && !pkg.IsMain()
}

// isReturnedType reports whether some exposed function returns a value of the type declared as its first result.
func (a *Analyzer) isReturnedType(declared *types.TypeName) bool {
	if a.returnedTypes == nil {
		a.returnedTypes = map[*types.TypeName]bool{}
		for _, fn := range a.source.Functions {
			for _, returned := range a.listReturnedTypes(fn) {
				a.returnedTypes[typesutil.FindTypeName(returned)] = true
			}
		}
	}
	return a.returnedTypes[declared]
}

// listReturnedTypes lists the static and dynamic types that fn gives other packages as its first result.
func (a *Analyzer) listReturnedTypes(fn *source.FuncInfo) []types.Type {
	results, receiver := fn.SSA.Signature.Results(), typesutil.FindReceiver(fn.SSA.Signature)
	isInternalMethod := receiver != nil && !receiver.Exported() && a.effects.IsReached(fn)
	if isInternalMethod || !a.source.IsExposed(fn) || results.Len() == 0 {
		return nil
	}
	returned := []types.Type{results.At(0).Type()}
	if !types.IsInterface(returned[0]) {
		return returned
	}
	for _, value := range a.effects.Values.ComputeResults(fn)[0].Alternatives() {
		if value.Type != nil {
			returned = append(returned, a.effects.Callees.GetType(value.Type))
		}
	}
	return returned
}
