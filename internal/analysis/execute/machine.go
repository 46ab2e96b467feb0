// Package execute is an abstract interpreter that runs the wiring of one binary, from its main function.
//
// It runs the steps of each function in order, on both sides of every branch and once for each loop. Components
// live in a heap with one object per allocation and call chain, so instances stay apart. An unconditional store
// to one object is a strong update. Code that a library receives, such as handlers, jobs and commands, becomes
// a root that runs after main, against the finished heap.
//
// A call is memoized by its arguments, unless it returns a new component. An interface value that cannot be
// traced is the only implementation that the binary constructs, or else unknown. After maxExactExecutions of a
// function, its calls are matched by their site and the shapes of their arguments. The run stops after maxSteps steps.
package execute

import (
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
)

const maxSteps = 2_000_000

// Machine holds the state of one binary.
type Machine struct {
	*Program
	Terms    *summary.Evaluator
	Requests *request.Reader
	Invoker  *invoke.Invoker

	// Roots lists the code that the runtime or a library calls, in order of execution.
	Roots []*Root
	// Executed holds, for each function that ran, the commands that ran it.
	Executed map[*ref.Func][]*Command
	// Unresolved maps each interface call with an untraced receiver to the implementations that it may have.
	Unresolved map[*ref.Site][]*wiring.Body
	// IsDispatched says, for each call of a client's interface, whether it only ever reached first-party code.
	IsDispatched map[*ref.Site]bool
	// Limits maps the sites at which the run stopped at a bound to the reason.
	Limits map[*ref.Site]string
	// IsExhausted says that the run took maxSteps steps, and so is incomplete.
	IsExhausted bool

	heap
	servers
	injections
	activations []*activation
	current     *activation
	root        *Root
	memos       map[*wiring.Body]*memo
	// shapes caches hashShape, and numbers serves getNumber.
	shapes  map[*term.Term]uint64
	numbers map[any]uint64
	// cutDepth is the depth of the outermost running activation at which a recursive call was cut.
	cutDepth  int
	stepCount int

	scopeSets    map[uint64]*invoke.ScopeSet
	scopeSetList []*invoke.ScopeSet

	modifiesDefaultClient bool
}

// Run executes the binary whose main package is main.
func Run(program *Program, main *wiring.Package) *Machine {
	m := &Machine{
		Program: program, Executed: map[*ref.Func][]*Command{}, Unresolved: map[*ref.Site][]*wiring.Body{},
		IsDispatched: map[*ref.Site]bool{}, Limits: map[*ref.Site]string{},
		heap: newHeap(), servers: newServers(), injections: injections{options: map[int]*injection{}},
		shapes: map[*term.Term]uint64{}, numbers: map[any]uint64{},
		memos: map[*wiring.Body]*memo{}, cutDepth: noCut, scopeSets: map[uint64]*invoke.ScopeSet{},
	}
	m.Terms = &summary.Evaluator{Resolver: resolver{m}}
	m.Requests = request.NewReader(m.Terms, m)
	m.Invoker = invoke.NewInvoker(m.Terms, m.Requests, resolver{m})

	command := &Command{}
	for _, pkg := range program.listInInitializationOrder(main) {
		m.modifiesDefaultClient = m.modifiesDefaultClient || pkg.ModifiesDefaultClient
		for _, id := range pkg.Initializers {
			m.runRoot(&Root{Kind: MainRoot, Command: command, function: program.newFunction(id)})
		}
	}
	m.runRoot(&Root{Kind: MainRoot, Command: command, function: program.newFunction(main.Main)})
	m.runPendingRoots()
	return m
}

// ListScopes lists the operations that ran under policies, with one scope for each site and distinct policy.
func (m *Machine) ListScopes() []*invoke.Scope {
	var scopes []*invoke.Scope
	for _, set := range m.scopeSetList {
		scopes = append(scopes, set.Scopes...)
	}
	return scopes
}

// ModifiesDefaultClient reports whether the binary changes the default client or transport of net/http.
func (m *Machine) ModifiesDefaultClient() bool { return m.modifiesDefaultClient }

// FindSummary implements summary.Functions with what the function's own package knows.
func (m *Machine) FindSummary(function *term.Term) *summary.Func {
	body := m.FindBody(function)
	if body == nil {
		return nil
	}
	return &summary.Func{ID: body.Func.ID, Owner: body.Func.ID, EffectSet: body.AllEffects}
}

func (m *Machine) addScope(scope *invoke.Scope) {
	var policiesHash uint64
	for _, frame := range scope.Frames {
		if frame.Value != nil {
			policiesHash = policiesHash*31 + frame.Value.Hash
		}
	}
	// Scopes whose hashes collide are only merged: they are still told apart by site and kind.
	set := m.scopeSets[policiesHash]
	if set == nil {
		set = &invoke.ScopeSet{}
		m.scopeSets[policiesHash], m.scopeSetList = set, append(m.scopeSetList, set)
	}
	m.Invoker.Merge(set, scope)
}
