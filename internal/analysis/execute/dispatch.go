package execute

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

func (m *Machine) runDispatch(a *activation, step *wiring.Step, args []*term.Term) outcome {
	if step.Name == catalog.ServeHTTPMethod {
		return outcome{CallEffects: m.serve(args[0], args[1:], step.Site)}
	}
	methods, isComplete := m.findMethods(args[0], step.Name)
	if !isComplete && step.Target == nil && isUntraced(args[0]) {
		var guessed []*term.Term
		guessed, isComplete = m.findOnlyImplementation(step)
		methods = append(methods, guessed...)
	}
	var result outcome
	if catalog.IsDatabaseSetupName(step.Name) {
		result.EffectSet = catalog.DatabaseSetup
	}
	for _, method := range methods {
		called := m.callAndResolve(method, slices.Concat(method.Args, args[1:]), step.Site)
		called.Effects = term.Map(called.Effects, func(original *summary.Effect) *summary.Effect {
			effect := *original
			effect.Trace = &summary.Trace{Site: step.Site, Injection: method.Args[0].Site, Next: effect.Trace}
			return &effect
		})
		result.add(called)
	}
	isResolved := isComplete && len(methods) > 0
	switch {
	case step.Target != nil:
		wasResolved, wasExecuted := m.IsDispatched[step.Site]
		if m.IsDispatched[step.Site] = isResolved && (wasResolved || !wasExecuted); !isResolved {
			result.Add(m.runSend(a, step))
		}
	case !isResolved:
		m.missCount++
		result.EffectSet |= step.EffectSet
		if isDatabaseHandle(args[0]) && catalog.IsDatabaseRoundTrip("", step.Name) {
			result.Add(summary.CallEffects{BlockingCalls: []summary.BlockingCall{{Kind: summary.BlockingQuery}}})
		}
		if step.Is(wiring.MayEscape) {
			// The result may be a group of the router that the receiver is.
			result.add(outcome{m.runEscape(step, args), []*term.Term{term.NewUninterpretedCall("", args, step.Site)}})
		}
	}
	return result
}

// isDatabaseHandle reports whether a database library opened receiver.
func isDatabaseHandle(receiver *term.Term) bool {
	return slices.ContainsFunc(receiver.SelectElement().Alternatives(), func(value *term.Term) bool {
		spec := value.Spec()
		return spec != nil && spec.Effects.Has(catalog.DatabaseSetup)
	})
}

// findMethods returns the method name of each alternative of receiver, bound to it, and whether every alternative has one.
func (m *Machine) findMethods(receiver *term.Term, name string) (methods []*term.Term, isComplete bool) {
	isComplete = true
	for _, value := range receiver.SelectElement().Alternatives() {
		if value.Op == term.OpZero && value.Type == nil {
			continue
		}
		var found []*term.Term
		if value.Type != nil {
			found = m.findMethodsOfType(value, value.Type.ID, name, 0)
		}
		methods, isComplete = append(methods, found...), isComplete && len(found) > 0
	}
	return methods, isComplete
}

// findMethodsOfType looks for the method name in the type typeID of value, and then in its embedded fields.
func (m *Machine) findMethodsOfType(value *term.Term, typeID, name string, depth int) []*term.Term {
	t := m.types[typeID]
	if t == nil || depth > maxEmbeddingDepth {
		return nil
	}
	if id, ok := t.Methods[name]; ok {
		return []*term.Term{m.newFunction(id, value)}
	}
	for _, embedded := range t.Embedded {
		var methods []*term.Term
		for _, inner := range m.load(value, embedded.Selector).Alternatives() {
			innerID := embedded.TypeID
			if inner.Type != nil {
				innerID = inner.Type.ID
			}
			methods = append(methods, m.findMethodsOfType(inner, innerID, name, depth+1)...)
		}
		if len(methods) > 0 {
			return methods
		}
	}
	return nil
}

// isUntraced reports whether the dynamic type of some alternative of receiver is unknown.
func isUntraced(receiver *term.Term) bool {
	return slices.ContainsFunc(receiver.SelectElement().Alternatives(), func(value *term.Term) bool {
		return value.Type == nil && value.Op != term.OpZero
	})
}

// findOnlyImplementation returns the method of step on each instance of the one implementation that the binary constructs.
// If there are several, it records the step as unresolved.
func (m *Machine) findOnlyImplementation(step *wiring.Step) (methods []*term.Term, ok bool) {
	var candidates []*wiring.Type
	for _, t := range m.implementations[methodKey{step.Name, step.Signature}] {
		if len(m.instances[t.ID]) > 0 && m.hasMethods(t, step.Methods) {
			candidates = append(candidates, t)
		}
	}
	if len(candidates) != 1 {
		m.Unresolved[step.Site] = term.Map(candidates, func(t *wiring.Type) *wiring.Body { return m.bodies[t.Methods[step.Name]] })
		return nil, false
	}
	m.missCount++
	only := candidates[0]
	return term.Map(m.instances[only.ID], func(instance *term.Term) *term.Term { return m.newFunction(only.Methods[step.Name], instance) }), true
}

func (m *Machine) hasMethods(t *wiring.Type, names []string) bool {
	// An embedded field may promote the others.
	return len(t.Embedded) > 0 || !slices.ContainsFunc(names, func(name string) bool { return t.Methods[name] == "" })
}
