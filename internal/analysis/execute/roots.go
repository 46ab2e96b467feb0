package execute

import (
	"go/token"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// RootKind says what calls a root.
type RootKind uint8

// The kinds of root, in order of execution.
const (
	// MainRoot is main or an initializer, and CommandRoot a subcommand of a command-line library.
	MainRoot RootKind = iota
	CommandRoot
	// CallbackRoot is any other function that a library stores, such as a consumer of messages.
	CallbackRoot
	// MiddlewareRoot runs before the routes of a router.
	MiddlewareRoot
	// HandlerRoot serves inbound requests.
	HandlerRoot
	rootKindCount
)

// Command is the binary's main function, or one of its subcommands.
type Command struct {
	// IsLongRunning says that it serves requests or has an endless loop.
	IsLongRunning bool
}

// Root is code that the runtime or a library calls.
type Root struct {
	Kind RootKind
	// Command is the one that runs or registers it.
	Command *Command
	// Func is the first-party function that runs first, or nil. Route is the path that a handler is registered under, if that is known.
	Func  *ref.Func
	Route string
	summary.CallEffects

	function *term.Term
	args     []*term.Term
	// router is what a handler or middleware is registered on, or nil.
	router *term.Term
}

// IsConcurrent reports whether r runs many times, in any order with other roots.
func (r *Root) IsConcurrent() bool { return r.Kind > CallbackRoot }

type rootKey struct {
	function *term.Term
	route    string
	kind     RootKind
}

func (m *Machine) addRoot(root *Root) {
	key := rootKey{m.rootFunctions.Intern(root.function), root.Route, root.Kind}
	if m.isRegistered[key] || m.isFinished {
		return
	}
	m.isRegistered[key], root.Command = true, m.root.Command
	switch root.Kind {
	case CommandRoot:
		root.Command = &Command{}
	case HandlerRoot:
		root.Command.IsLongRunning = true
	}
	m.pending[root.Kind] = append(m.pending[root.Kind], root)
}

// runPendingRoots runs the roots by kind, so that everything which can wire components has run before a request does.
func (m *Machine) runPendingRoots() {
	for kind := CommandRoot; kind < rootKindCount; kind++ {
		if len(m.pending[kind]) == 0 {
			continue
		}
		roots := m.pending[kind]
		m.pending[kind] = nil
		// A handler that delegates to a router sets up the requests of that router's routes.
		slices.SortStableFunc(roots, func(a, b *Root) int { return m.rankHandler(a) - m.rankHandler(b) })
		for _, root := range roots {
			m.runRoot(root)
		}
		kind = MainRoot
	}
	m.isFinished = true
}

func (m *Machine) runRoot(root *Root) {
	m.root = root
	root.Func = m.findFirstFunc(root.function)
	switch root.Kind {
	case HandlerRoot:
		root.CallEffects = m.runHandler(root)
	case MiddlewareRoot:
		root.CallEffects = m.runMiddleware(root)
	default:
		root.CallEffects = m.Invoker.Invoke(root.function, root.args, nil)
		m.addReturnedRoots(root)
	}
	root.Command.IsLongRunning = root.Command.IsLongRunning || root.EffectSet.Has(catalog.ServesRequests)
	m.Roots = append(m.Roots, root)
}

// addReturnedRoots makes a root of each function that a callback returns, since only the library can call it.
func (m *Machine) addReturnedRoots(root *Root) {
	if root.Kind != CallbackRoot {
		return
	}
	for _, value := range listElements(m.evaluateResults(root.function, root.args, nil)) {
		if body := m.FindBody(value); body != nil && len(body.Steps) > 0 && !body.Func.IsHandler && !body.Func.InTransport {
			m.addRoot(&Root{Kind: CallbackRoot, function: value})
		}
	}
}

func (m *Machine) findFirstFunc(value *term.Term) *ref.Func {
	if function := value.Find(func(part *term.Term) bool { return m.FindBody(part) != nil }); function != nil {
		return m.FindBody(function).Func
	}
	if methods, _ := m.findMethods(value, catalog.ServeHTTPMethod); len(methods) > 0 {
		return methods[0].Func
	}
	return nil
}

// runEscape accounts for the first-party code that an unanalyzed function receives.
func (m *Machine) runEscape(step *wiring.Step, args []*term.Term) summary.CallEffects {
	m.isEscapeSite[step.Site] = true
	e := escape{Machine: m, step: step, isVisited: map[*term.Term]bool{}, effects: summary.CallEffects{EffectSet: step.EffectSet}}
	if step.Is(wiring.IsMethod) {
		e.receiver, args = args[0], args[1:]
		// A server or a command holds its code in fields.
		for _, value := range e.receiver.Alternatives() {
			e.visitFields(value)
		}
	}
	for _, arg := range args {
		e.visit(arg, true)
	}
	return e.effects
}

// escape searches the arguments of one Escape step.
type escape struct {
	*Machine
	step     *wiring.Step
	receiver *term.Term
	effects  summary.CallEffects
	// isVisited holds the parts of the arguments that were searched, since a term shares its subterms.
	isVisited map[*term.Term]bool
}

// visit handles value, which is an argument itself if isArgument, and otherwise a part of one.
func (e *escape) visit(value *term.Term, isArgument bool) {
	if e.isVisited[value] && !isArgument {
		return
	}
	e.isVisited[value] = true
	e.stepCount++
	switch {
	case value.Op == term.OpUnion, value.Op == term.OpList:
		for _, member := range value.Args {
			e.visit(member, isArgument)
		}
	case isArgument && e.step.Is(wiring.AddsMiddleware) && e.receiver != nil:
		router := e.receiver
		if e.step.Name == catalog.InlineMiddlewareMethod {
			router = term.NewUninterpretedCall("", []*term.Term{router}, e.step.Site)
		}
		e.addRouter(router)
		e.addRoot(&Root{Kind: MiddlewareRoot, function: value, router: router})
	case e.isHandler(value):
		root := &Root{Kind: HandlerRoot, function: value, Route: e.step.Route}
		if isArgument && e.receiver != nil {
			root.router = e.receiver
			e.addRouter(e.receiver)
		}
		e.addRoot(root)
	case value.Op == term.OpFunc && (value.Type == nil || e.types[value.Type.ID] == nil):
		e.visitFunction(value, isArgument)
	case value.Type != nil && e.types[value.Type.ID] != nil:
		e.visitObject(value, isArgument)
	case value.Op == term.OpCall && value.Spec() == nil && !e.isEscapeSite[value.Definition]:
		for _, arg := range value.Args {
			e.visit(arg, false)
		}
	default:
		e.visitFields(value)
	}
}

func (e *escape) visitFields(value *term.Term) {
	for _, field := range value.Fields {
		if field.Name != term.SendMethodField {
			e.visit(field.Value, false)
		}
	}
}

func (e *escape) visitFunction(function *term.Term, isArgument bool) {
	switch body := e.FindBody(function); {
	case body == nil || body.Func.InTransport:
		// A transport runs as a part of each call through its client.
	case body.Func.IsCommand:
		e.addRoot(&Root{Kind: CommandRoot, function: function})
	case isArgument && e.step.Is(wiring.RunsNow):
		e.effects.Add(e.Invoker.InvokeCallback(function, e.step.Is(wiring.MayProtect), e.step.Site))
	case len(body.Steps)+len(body.Results) > 0:
		root := &Root{Kind: CallbackRoot, function: function}
		if isArgument && e.receiver != nil && (e.step.Route != "" || e.isRouter(e.receiver)) {
			// A router passes a group of itself to the function that fills the group.
			root.args = []*term.Term{e.receiver}
		}
		e.addRoot(root)
	}
}

// visitObject makes a root of each method of value that serves requests, or that the callee's interface lets it call.
func (e *escape) visitObject(value *term.Term, isArgument bool) {
	for _, name := range e.listMethodNames(value.Type.ID, 0) {
		methods, _ := e.findMethods(value, name)
		for _, method := range methods {
			switch body := e.FindBody(method); {
			case body == nil || body.Func.InTransport || body.Func.HasRoundTripSignature:
			case body.Func.IsHandler && token.IsExported(name):
				e.addRoot(&Root{Kind: HandlerRoot, function: method})
			case isArgument && len(body.Steps) > 0 && slices.Contains(e.step.ArgumentMethods, name):
				e.addRoot(&Root{Kind: CallbackRoot, function: method})
			}
		}
	}
}
