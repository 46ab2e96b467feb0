package execute

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// activation is one call of a function. It stays alive for the closures that it creates.
type activation struct {
	// owner is the ID of the function.
	owner string
	args  []*term.Term
	// parent is the activation of the enclosing function of a closure.
	parent *activation
	// depth is the number of calls above it.
	depth     int
	isRunning bool
	// objectCount and captureCount are the numbers of components and of captured activations at its start.
	objectCount, captureCount int
	// receiverCount is 1 for a method, and otherwise 0.
	receiverCount int
	// capture refers to the activation from a closure. It is nil until its first use.
	capture []term.Binding

	values map[*term.Term]*term.Term
	// results holds the results of each executed step, and the component of each allocation.
	results map[*ref.Site][]*term.Term
}

func (a *activation) findOwner(owner string) *activation {
	for a != nil && a.owner != owner {
		a = a.parent
	}
	return a
}

// setResults records the results of site. An enclosing function sees them too, through the variables that the closure assigns.
func (a *activation) setResults(site *ref.Site, results []*term.Term) {
	for ; a != nil; a = a.parent {
		if a.results == nil {
			a.results = map[*ref.Site][]*term.Term{}
		}
		a.results[site] = results
	}
}

func (a *activation) findResults(site *ref.Site) []*term.Term {
	if owner := a.findOwner(site.Func.ID); owner != nil {
		return owner.results[site]
	}
	for ; a != nil; a = a.parent {
		if results := a.results[site]; results != nil {
			return results
		}
	}
	return nil
}

// getCapture returns the bindings by which a closure refers to a. Their one argument holds the activation's index.
func (m *Machine) getCapture(a *activation) []term.Binding {
	if a.capture == nil {
		a.capture = []term.Binding{{Args: []*term.Term{term.NewNumber(float64(len(m.activations)))}}}
		m.activations = append(m.activations, a)
	}
	return a.capture
}

// findCaptured returns the activation that the function value closure was created in, or nil.
func (m *Machine) findCaptured(closure *term.Term) *activation {
	if len(closure.Captured) == 0 {
		return nil
	}
	return m.activations[getCaptureIndex(closure)]
}

func getCaptureIndex(closure *term.Term) int { return int(closure.Captured[0].Args[0].Number) }

func (m *Machine) evaluateAll(a *activation, templates []*term.Term) []*term.Term {
	return term.Map(templates, func(template *term.Term) *term.Term { return m.evaluate(a, template) })
}

func (m *Machine) evaluateFrames(a *activation, frames summary.Frames) summary.Frames {
	return term.Map(frames, func(frame summary.PolicyFrame) summary.PolicyFrame {
		frame.Value = m.evaluate(a, frame.Value)
		return frame
	})
}

// evaluate returns the value of template, a term of a body or nil, in the activation a.
func (m *Machine) evaluate(a *activation, template *term.Term) *term.Term {
	if template == nil || template.IsConstant() && template.Type == nil {
		return template
	}
	if value, ok := a.values[template]; ok {
		return value
	}
	missCount := m.missCount
	value := m.evaluateWithoutFields(a, template).MapAlternatives(func(alternative *term.Term) *term.Term {
		return m.applyAnnotations(a, alternative, template)
	})
	value = m.widen(value)
	// A value that is not there yet may be there at its next use.
	if m.missCount == missCount || template.Depth > 2 {
		if a.values == nil {
			a.values = map[*term.Term]*term.Term{}
		}
		a.values[template] = value
	}
	return value
}

// applyAnnotations gives value the static type and the local writes of template.
func (m *Machine) applyAnnotations(a *activation, value, template *term.Term) *term.Term {
	if template.Is(term.MayBeClobbered) && value.Op != term.OpRef && template.HasFreeVars {
		value = value.Havoc()
	}
	for _, field := range template.Fields {
		// The heap holds the fields of a component.
		if value.Op != term.OpRef || field.Name == term.SendMethodField {
			field.Value = m.evaluate(a, field.Value)
			value = value.WithField(field)
		}
	}
	hasNewType := template.Type != nil && value.Type != template.Type && value.Op != term.OpRef
	if hasNewType || template.Policy != 0 && value.Policy == 0 {
		typed := *value
		typed.Policy = cmp.Or(typed.Policy, template.Policy)
		if hasNewType {
			typed.Type = template.Type
		}
		value = &typed
	}
	if template.Type != nil && value.Op != term.OpRef {
		m.noteInstance(value)
	}
	return value
}

func (m *Machine) evaluateWithoutFields(a *activation, template *term.Term) *term.Term {
	switch template.Op {
	case term.OpParam:
		if owner := a.findOwner(template.Name); owner != nil && template.Index < len(owner.args) {
			return owner.args[template.Index]
		}
		return term.Unknown.WithFlags(template.Flags & term.Scalar)
	case term.OpResult:
		if results := a.findResults(template.Site); template.Index < len(results) {
			return results[template.Index]
		}
		m.missCount++
		return term.Unknown
	case term.OpAlloc:
		return m.evaluateAlloc(a, template)
	case term.OpGlobal:
		if m.isFirstPartyVar(template) {
			return m.loadField(globals, template)
		}
	}
	args := m.evaluateAll(a, template.Args)
	switch template.Op {
	case term.OpField:
		return m.load(args[0], template)
	case term.OpApply:
		return m.Terms.Apply(args[0], args[1:], template.Index, template.Site)
	case term.OpUpdate:
		// A term past the depth limit is unknown.
		if update := template.Rebuild(args); update.Op == term.OpUpdate {
			return m.Terms.ResolveDeferredCall(update)
		}
		return term.Unknown
	case term.OpFunc:
		return m.evaluateFunction(a, template, args)
	case term.OpCall:
		if parent := findPlainParentContext(template, args); parent != nil {
			return parent
		}
	}
	return template.Rebuild(args)
}

func (m *Machine) isFirstPartyVar(global *term.Term) bool {
	return global.Op == term.OpGlobal && global.Var != nil && m.IsFirstParty(global.Var.Package) && !global.Is(term.Sentinel)
}

func (m *Machine) evaluateAlloc(a *activation, alloc *term.Term) *term.Term {
	if known := a.findResults(alloc.Site); known != nil {
		return known[0]
	}
	component := m.allocate(alloc.Type, alloc.Site)
	cmp.Or(a.findOwner(alloc.Site.Func.ID), a).setResults(alloc.Site, []*term.Term{component})
	return component
}

// findPlainParentContext returns the parent of a context that adds no deadline, or nil.
// Dropping such derivations lets more calls share a memoized result.
func findPlainParentContext(call *term.Term, args []*term.Term) *term.Term {
	spec := call.Spec()
	addsNoDeadline := spec.Is(catalog.DerivesContext) && spec.Policy == 0 || call.Name == term.ChildContextKey && !call.Is(term.MayProtect)
	if addsNoDeadline && len(args) > 0 {
		return args[0]
	}
	return nil
}

func (m *Machine) evaluateFunction(a *activation, template *term.Term, receiver []*term.Term) *term.Term {
	if isInterfaceMethod := template.Text != ""; isInterfaceMethod {
		methods, isComplete := m.findMethods(receiver[0], template.Text)
		if !isComplete {
			methods = append(methods, term.Unknown)
		}
		return term.Join(methods...)
	}
	function := *template
	function.Captured, function.Func = nil, nil
	if body := m.FindBody(template); body != nil {
		function.Func, function.Symbol = body.Func, body.Func.ID
		if body.Func.HasFreeVars {
			// An inlined constructor leaves the arguments of the enclosing functions on the closure.
			environment := a
			for _, binding := range slices.Backward(template.Captured) {
				environment = &activation{owner: binding.Owner, args: m.evaluateAll(a, binding.Args), parent: environment}
			}
			function.Captured = m.getCapture(environment)
		}
	}
	return function.Rebuild(receiver)
}
