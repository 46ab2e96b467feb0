package execute

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// maxHandlerParams is the most parameters that a handler or a server interceptor has.
const maxHandlerParams = 4

// servers holds the registered roots and routers of a binary.
type servers struct {
	pending       [rootKindCount][]*Root
	rootFunctions term.Set
	isRegistered  map[rootKey]bool
	isEscapeSite  map[*ref.Site]bool
	// wrappedHandlers holds the results of listWrappedHandlers during one query, and is otherwise nil.
	wrappedHandlers map[*term.Term][]*term.Term
	// isFinished says that every root has run, and the records are being described.
	isFinished bool
	// routers is keyed by the call that creates each router.
	routers map[*ref.Site]*inbound
	// interceptors is what the server interceptors add to each RPC.
	interceptors inbound
}

// inbound is what middleware adds to the requests of a router.
type inbound struct {
	frames summary.Frames
	// request has a context with a deadline. It is nil if there is none.
	request *term.Term
}

func newServers() servers {
	return servers{isRegistered: map[rootKey]bool{}, isEscapeSite: map[*ref.Site]bool{}, routers: map[*ref.Site]*inbound{}}
}

// listRouterChain lists the creation of router, followed by those of the routers that it is a group of.
func listRouterChain(router *term.Term) []*ref.Site {
	var chain []*ref.Site
	for t := router.Alternatives()[0]; t.Op == term.OpCall || t.Op == term.OpField || t.Op == term.OpObject; t = t.Arg(0) {
		if t.Definition != nil {
			chain = append(chain, t.Definition)
		}
	}
	return chain
}

func (m *Machine) addRouter(router *term.Term) {
	for _, site := range listRouterChain(router) {
		if m.routers[site] == nil {
			m.routers[site] = &inbound{}
		}
	}
}

// findRouter returns the state of the router value, or nil if it is none.
func (m *Machine) findRouter(value *term.Term) *inbound {
	for value.Op == term.OpField {
		value = value.Args[0]
	}
	if value.Op != term.OpCall && value.Op != term.OpObject {
		return nil
	}
	return m.routers[value.Definition]
}

func (m *Machine) isRouter(value *term.Term) bool { return m.findRouter(value) != nil }

// isHandler reports whether value serves requests: a handler function, an http.Handler, or a library's wrapper of one.
func (m *Machine) isHandler(value *term.Term) bool {
	if body := m.FindBody(value); body != nil {
		return body.Func.IsHandler
	}
	if value.Type != nil && len(m.findMethodsOfType(value, value.Type.ID, catalog.ServeHTTPMethod, 0)) > 0 {
		return true
	}
	return m.isRouter(value) || len(m.listWrappedHandlers(value)) > 0
}

// listWrappedHandlers lists the handlers that the library call wrapper received.
func (m *Machine) listWrappedHandlers(wrapper *term.Term) []*term.Term {
	if wrapper.Op != term.OpCall && wrapper.Op != term.OpApply || m.isEscapeSite[wrapper.Definition] {
		return nil
	}
	// A term shares its subterms, so one query decides each of them once.
	if m.wrappedHandlers == nil {
		m.wrappedHandlers = map[*term.Term][]*term.Term{}
		defer func() { m.wrappedHandlers = nil }()
	}
	handlers, isKnown := m.wrappedHandlers[wrapper]
	if isKnown {
		return handlers
	}
	for _, arg := range term.NewList(wrapper.Args).Args {
		for _, value := range arg.Alternatives() {
			if m.isHandler(value) {
				handlers = append(handlers, value)
			}
		}
	}
	m.wrappedHandlers[wrapper] = handlers
	return handlers
}

// rankHandler puts first the roots that are no plain function or method, and so may delegate to a router.
func (m *Machine) rankHandler(root *Root) int {
	isDelegator := root.router == nil || root.function.Op != term.OpFunc
	if isDelegator {
		return 0
	}
	return 1
}

// newRouterEffects stands for passing a request, among args, to router.
func newRouterEffects(router *term.Term, args []*term.Term) summary.CallEffects {
	return summary.CallEffects{Effects: []*summary.Effect{{Kind: summary.UnknownCall, Call: router, Args: args}}}
}

// serve returns the effects of passing a request, among args, to handler.
func (m *Machine) serve(handler *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	var all summary.CallEffects
	for _, value := range handler.SelectElement().Alternatives() {
		methods, _ := m.findMethods(value, catalog.ServeHTTPMethod)
		if len(methods) == 0 && value.Op == term.OpFunc {
			methods = []*term.Term{value}
		}
		for _, method := range methods {
			all.Add(m.callAndResolve(method, slices.Concat(method.Args, args), site).CallEffects)
		}
		switch {
		case len(methods) > 0:
		case m.isRouter(value):
			all.Add(newRouterEffects(value, args))
		default:
			all.EffectSet |= catalog.Unknown
			for _, wrapped := range m.listWrappedHandlers(value) {
				all.Add(m.serve(wrapped, withDeadline(args, m.findLibraryDeadline(value)), site).Wrap(listLibraryFrames(value)...))
			}
		}
	}
	return all
}

// findLibraryDeadline returns the context that a library's timeout middleware gives to each request, or nil.
func (m *Machine) findLibraryDeadline(middleware *term.Term) *term.Term {
	if middleware.Op == term.OpApply {
		middleware = middleware.Args[0]
	}
	if !middleware.Spec().Is(catalog.InboundDeadline) {
		return nil
	}
	options := m.Requests.ReadOptions(middleware)
	if !options.IsSet(catalog.TotalTimeout) {
		return nil
	}
	timeout := options.Values[catalog.TotalTimeout]
	return term.NewUninterpretedCall(catalog.ContextWithTimeout, []*term.Term{term.Unknown, timeout}, middleware.Definition)
}

// listLibraryFrames returns the bulkhead that a library's middleware puts around each request, if it is one.
func listLibraryFrames(middleware *term.Term) summary.Frames {
	if middleware.Op == term.OpApply {
		middleware = middleware.Args[0]
	}
	if !middleware.Spec().Is(catalog.InboundBulkhead) {
		return nil
	}
	return summary.NewFrames(catalog.Bulkhead, middleware)
}

func newRequest(ctx *term.Term) *term.Term {
	return term.NewUninterpretedCall(catalog.RequestWithContext, []*term.Term{term.Unknown, ctx}, ctx.Definition)
}

// withDeadline returns the arguments of a handler whose request has the context deadline, or args if that is nil.
func withDeadline(args []*term.Term, deadline *term.Term) []*term.Term {
	if deadline == nil {
		return args
	}
	return slices.Repeat([]*term.Term{newRequest(deadline)}, maxHandlerParams)
}

// findInbound returns what the middleware of a root's routers, or the server's interceptors, add to its requests.
func (m *Machine) findInbound(root *Root) inbound {
	if root.Func != nil && root.Func.IsRPCMethod && root.router == nil {
		return m.interceptors
	}
	var result inbound
	if root.router != nil {
		for _, site := range listRouterChain(root.router) {
			result.frames, result.request = result.frames.Prepend(m.routers[site].frames...), cmp.Or(result.request, m.routers[site].request)
		}
		// A group can be created with its own middleware.
		root.router.Walk(func(part *term.Term) {
			if deadline := m.findLibraryDeadline(part); deadline != nil && result.request == nil {
				result.request = newRequest(deadline)
			}
		})
	}
	return result
}

func (m *Machine) runHandler(root *Root) summary.CallEffects {
	if isInterceptor := root.router == nil && root.Func != nil && root.Func.IsServerInterceptor; isInterceptor {
		m.noteInboundDeadline(&m.interceptors, root.function)
	}
	added := m.findInbound(root)
	args := slices.Repeat([]*term.Term{cmp.Or(added.request, term.Unknown)}, maxHandlerParams)
	return m.passToRouters(m.serve(root.function, args, nil).Wrap(added.frames...))
}

func (m *Machine) runMiddleware(root *Root) summary.CallEffects {
	router, middleware := m.findRouter(root.router.Alternatives()[0]), root.function
	if router == nil {
		router = &inbound{}
	}
	if deadline := m.findLibraryDeadline(middleware); deadline != nil {
		router.request = newRequest(deadline)
	}
	router.frames = router.frames.Prepend(listLibraryFrames(middleware)...)
	if m.FindBody(middleware) == nil {
		return summary.CallEffects{}
	}
	if takesNextHandler := !m.isHandler(middleware); takesNextHandler {
		middleware = m.Terms.Apply(middleware, []*term.Term{root.router}, 0, nil)
	}
	m.noteInboundDeadline(router, middleware)
	return m.passToRouters(m.serve(middleware, slices.Repeat([]*term.Term{term.Unknown}, maxHandlerParams), nil))
}

// noteInboundDeadline gives the requests of target the timeout that middleware derives, if it derives one.
func (m *Machine) noteInboundDeadline(target *inbound, middleware *term.Term) {
	if body := m.FindBody(middleware); body != nil && body.InboundDeadline != nil {
		a := &activation{owner: body.Func.ID, args: middleware.Args, parent: m.findCaptured(middleware)}
		target.request = newRequest(m.evaluate(a, body.InboundDeadline))
	}
}

// passToRouters records the policies and deadlines with which effects enter a router, and returns the other effects.
func (m *Machine) passToRouters(effects summary.CallEffects) summary.CallEffects {
	effects.Effects = slices.DeleteFunc(slices.Clone(effects.Effects), func(effect *summary.Effect) bool {
		router := m.findRouter(effect.Call)
		if effect.Kind != summary.UnknownCall || router == nil {
			return false
		}
		policies := slices.DeleteFunc(slices.Clone(effect.Frames), func(frame summary.PolicyFrame) bool { return frame.Policy == 0 })
		router.frames = router.frames.Prepend(policies...)
		for _, arg := range effect.Args {
			if len(m.Requests.ComputeContextChain(arg).Deadlines) > 0 {
				router.request = arg
			}
		}
		return true
	})
	return effects
}
