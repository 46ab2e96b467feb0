package entrypoint

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/blocking"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Route is code that serves an inbound request, with its effects.
type Route struct {
	// Handler is nil for a handler of another package.
	Handler *ref.Func
	// Name is the name of a whole local handler, and otherwise the path.
	Name string
	// Path is the last constant part of the path, or "" if that is not known.
	Path     string
	IsHealth bool
	// IsBranch marks the part of Handler that runs after a comparison with Path. The whole handler is a route too.
	IsBranch bool
	// IsHelper says that only other handlers call Handler.
	IsHelper bool
	summary.CallEffects
	// Site is the registration of an imported handler, and otherwise nil.
	Site *ref.Site
}

// ListRoutes lists each local handler, each health branch in one, and each imported handler that gets a health path here.
func (a *Analyzer) ListRoutes() []Route { return a.routes }

// registration is an instruction that associates the handlers in a value with a path.
type registration struct {
	instr    ssa.Instruction
	path     string
	handlers ssa.Value
}

func (a *Analyzer) collectRoutes() {
	paths := map[*source.FuncInfo]string{}
	for _, registered := range a.listRegistrations() {
		isHealth := catalog.HealthPath.MatchString(registered.path)
		a.walkHandlers(a.effects.Values.Evaluate(registered.handlers), func(handler *term.Term, body *source.FuncInfo) {
			switch {
			case body.IsLocal():
				// One health path among several makes the handler a health check, and that of liveness has the most effect.
				if isHealth && !catalog.LivenessRoute.MatchString(paths[body]) || paths[body] == "" {
					paths[body] = registered.path
				}
			case isHealth:
				a.addImportedHandler(handler, body, registered)
			}
		})
	}
	for _, fn := range a.source.Functions {
		if fn.Ref.IsHandler {
			a.addLocalHandler(fn, paths[fn])
		}
	}
}

// addImportedHandler adds the route of a handler of another package, which gets a health path here.
func (a *Analyzer) addImportedHandler(handler *term.Term, body *source.FuncInfo, registered registration) {
	route := Route{
		Name: registered.path, Path: registered.path, IsHealth: true,
		CallEffects: a.effects.Invoker.Invoke(handler, nil, nil), Site: a.source.GetSite(registered.instr),
	}
	if body.Summary.ServesHealth {
		// Its own package judges its outbound calls.
		route.Effects = nil
	}
	// Its own package judges its sleeps too.
	dependencies := slices.DeleteFunc(slices.Clone(route.BlockingCalls), func(call summary.BlockingCall) bool { return call.Kind == summary.BlockingSleep })
	route.BlockingCalls = summary.MapBlockingSites(dependencies, func(*ref.Site) *ref.Site { return route.Site })
	if !body.Summary.ServesHealth || len(dependencies) > 0 && catalog.LivenessRoute.MatchString(route.Path) {
		a.routes = append(a.routes, route)
	}
}

// addLocalHandler adds the routes of handler. Path is "" if the package does not register it under a constant one.
func (a *Analyzer) addLocalHandler(handler *source.FuncInfo, path string) {
	isHealth := catalog.HealthPath.MatchString(path)
	if path == "" {
		isHealth = hasHealthName(handler.Ref)
	}
	summarized := a.effects.Summarize(handler)
	handler.Summary.ServesHealth = isHealth
	handler.Ref.IsRPCStream = handler.Ref.IsRPCMethod && typesutil.HasParam(handler.SSA.Signature, isServerStream)
	a.routes = append(a.routes, Route{
		Handler: handler.Ref, Name: handler.Ref.String(), Path: path, IsHealth: isHealth, IsHelper: a.isHelper(handler),
		CallEffects: summary.CallEffects{Effects: summarized.Effects, EffectSet: summarized.EffectSet, BlockingCalls: summarized.BlockingCalls},
	})
	if !isHealth {
		a.routes = append(a.routes, a.listHealthBranches(handler)...)
	}
}

func (a *Analyzer) isHelper(handler *source.FuncInfo) bool {
	return a.source.HasOnlyStaticCallers(handler) && !slices.ContainsFunc(handler.Callers, func(call ssa.CallInstruction) bool {
		return !a.source.GetFunc(call.Parent()).Ref.InHandler
	})
}

func isServerStream(t types.Type) bool {
	declared := typesutil.FindTypeName(t)
	return declared != nil && catalog.IsServerStreamName(declared.Name())
}

func hasHealthName(handler *ref.Func) bool {
	isHealthType := catalog.IsHandlerMethod(handler.Name) && catalog.HealthType.MatchString(handler.Receiver)
	return isHealthType || catalog.HealthHandler.MatchString(handler.Name)
}

// listHealthBranches groups the outbound and blocking calls of handler by the health path that it has matched before them.
func (a *Analyzer) listHealthBranches(handler *source.FuncInfo) []Route {
	var branches []Route
	for _, call := range a.effects.ListCallSites(handler) {
		if !call.Has(summary.OutboundCall) && len(call.BlockingCalls) == 0 {
			continue
		}
		path := blocking.FindMatchedHealthPath(call.Instr.Block())
		if path == "" {
			continue
		}
		index := slices.IndexFunc(branches, func(branch Route) bool { return branch.Path == path })
		if index < 0 {
			index = len(branches)
			branches = append(branches, Route{Handler: handler.Ref, Name: path, Path: path, IsHealth: true, IsBranch: true})
		}
		branches[index].Add(call.CallEffects)
	}
	return branches
}

// listRegistrations lists the calls, map entries and struct fields that put a possible handler beside a path.
func (a *Analyzer) listRegistrations() []registration {
	var registrations []registration
	add := func(instr ssa.Instruction, path string, handlers ...ssa.Value) {
		for _, value := range handlers {
			if path != "" && !typesutil.IsScalar(value.Type()) {
				registrations = append(registrations, registration{instr, path, value})
			}
		}
	}
	for _, fn := range a.source.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			switch instr := instr.(type) {
			case ssa.CallInstruction:
				add(instr, a.FindRoutePath(instr.Common()), instr.Common().Args...)
			case *ssa.MapUpdate:
				if IsHandlerType(instr.Value.Type()) {
					add(instr, getConstantPath(instr.Key), instr.Value)
				}
			case *ssa.Store:
				if field, ok := instr.Addr.(*ssa.FieldAddr); ok && IsHandlerType(instr.Val.Type()) {
					add(instr, findSiblingPath(field), instr.Val)
				}
			}
		}
	}
	return registrations
}

// walkHandlers visits the handler functions in value, through lists and middleware.
func (a *Analyzer) walkHandlers(value *term.Term, visit func(handler *term.Term, body *source.FuncInfo)) {
	value.Walk(func(part *term.Term) {
		// Only the outermost object is the handler. The others are its dependencies.
		if part == value && part.Op == term.OpObject && part.Type != nil {
			if method := a.effects.Callees.FindMethodBody(a.effects.Callees.GetType(part.Type), catalog.ServeHTTPMethod); method != nil {
				part = method.NewTerm(part)
			}
		}
		body := a.source.FindBody(part)
		isLocalHandler := body.IsLocal() && a.effects.Callees.IsHandlerValue(part)
		// A fact does not record signatures, so any imported function may be a handler.
		if !isLocalHandler && !body.IsImported() {
			return
		}
		visit(part, body)
		for _, binding := range part.Captured {
			for _, wrapped := range binding.Args {
				if wrapped.Op == term.OpFunc {
					a.walkHandlers(wrapped, visit)
				}
			}
		}
	})
}
