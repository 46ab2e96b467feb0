package execute

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// injections holds the calls of a binary into its dependency injection library.
type injections struct {
	// options is keyed by the heap index of the value that stands for each option or annotation.
	options    map[int]*injection
	optionList []*injection
	// sharedContainer stands for every container that the binary fills through methods. It is nil until its first use.
	sharedContainer *container
}

// injection is one executed Inject step.
type injection struct {
	*wiring.Step
	args []*term.Term
}

func (m *Machine) runInjection(step *wiring.Step, args []*term.Term) outcome {
	call := &injection{step, args}
	switch {
	case step.Role == catalog.BuildsApplication:
		return outcome{CallEffects: newContainer(m).apply(m.listOptions(call), step)}
	case step.Is(wiring.IsMethod):
		if m.sharedContainer == nil {
			m.sharedContainer = newContainer(m)
		}
		return outcome{CallEffects: m.sharedContainer.apply([]*injection{call}, step)}
	}
	value := m.allocate(nil, step.Site)
	m.options[value.Index], m.optionList = call, append(m.optionList, call)
	return outcome{results: []*term.Term{value}}
}

// listElements lists every value that one of args may be or hold as an element.
func listElements(args []*term.Term) []*term.Term {
	var elements []*term.Term
	for _, arg := range args {
		if arg.Op == term.OpList || arg.Op == term.OpUnion {
			elements = append(elements, listElements(arg.Args)...)
		} else {
			elements = append(elements, arg)
		}
	}
	return elements
}

func (m *Machine) findInjection(value *term.Term) *injection {
	if value.Op != term.OpRef {
		return nil
	}
	return m.options[value.Index]
}

// listOptions lists the options that application is built from. If one cannot be traced, that is all that the binary has created.
func (m *Machine) listOptions(application *injection) []*injection {
	options := []*injection{application}
	for i := 0; i < len(options); i++ {
		if i > 0 && options[i].Role != catalog.GroupsOptions {
			continue
		}
		for _, value := range listElements(options[i].args) {
			if value.Op == term.OpUnknown {
				return m.optionList
			}
			if option := m.findInjection(value); option != nil && !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
	}
	return options
}

// apply registers the providers among calls, and then runs the functions that they invoke, as a part of step.
func (c *container) apply(calls []*injection, step *wiring.Step) summary.CallEffects {
	outerEffects, outerSite := c.effects, c.site
	c.effects, c.site = summary.CallEffects{}, step.Site
	defer func() { c.effects, c.site = outerEffects, outerSite }()
	for _, call := range calls {
		if call.Role < catalog.InvokesFunctions {
			for _, p := range c.listProviders(call) {
				c.register(p, call.Role >= catalog.DecoratesValues)
			}
		}
	}
	for _, call := range calls {
		switch call.Role {
		case catalog.InvokesFunctions:
			for _, p := range c.listProviders(call) {
				c.run(p)
			}
		case catalog.PopulatesVariables:
			for _, slot := range call.Params {
				c.resolve(slot)
			}
		}
	}
	return c.effects
}

// listProviders lists the functions or values among the arguments of call, with their annotations applied.
func (m *Machine) listProviders(call *injection) []*provider {
	takesValues := call.Role == catalog.SuppliesValues || call.Role == catalog.ReplacesValues
	if call.Is(wiring.IsMethod) {
		return m.listAnnotatedProviders(call, takesValues)
	}
	var providers []*provider
	for i := range call.args {
		providers = append(providers, m.newProviders(call.args[i], call.Params[i], takesValues)...)
	}
	return providers
}

// listAnnotatedProviders returns the first argument of call, annotated with the others.
func (m *Machine) listAnnotatedProviders(call *injection, takesValues bool) []*provider {
	providers := m.newProviders(call.args[0], call.Params[0], takesValues)
	for _, p := range providers {
		declared := term.Map(p.results, func(slots []wiring.Slot) wiring.Slot { return slots[0] })
		for _, value := range listElements(call.args[1:]) {
			if annotation := m.findInjection(value); annotation != nil {
				p.annotate(annotation, declared)
			}
		}
	}
	return providers
}

// newProviders returns a provider for each function that arg may be. With takesValues, arg itself is provided as slot.
func (m *Machine) newProviders(arg *term.Term, slot wiring.Slot, takesValues bool) []*provider {
	var providers []*provider
	for _, value := range listElements([]*term.Term{arg}) {
		call, target := m.findInjection(value), value.FindField(catalog.AnnotatedTargetField)
		switch body := m.FindBody(value); {
		case call != nil && call.Role == catalog.AnnotatesFunction:
			providers = append(providers, m.listAnnotatedProviders(call, takesValues)...)
		case takesValues:
			return []*provider{{results: [][]wiring.Slot{{slot}}, values: []*term.Term{arg}}}
		case target != nil:
			for _, p := range m.newProviders(target, slot, false) {
				p.updateResults(func(_ int, slot *wiring.Slot) {
					slot.Name, slot.Group = getTextField(value, catalog.AnnotatedNameField), getTextField(value, catalog.AnnotatedGroupField)
				})
				providers = append(providers, p)
			}
		case body != nil:
			results := term.Map(body.ResultSlots, func(slot wiring.Slot) []wiring.Slot { return []wiring.Slot{slot} })
			providers = append(providers, &provider{function: value, params: slices.Clone(body.ParamSlots), results: results})
		}
	}
	return providers
}

func getTextField(object *term.Term, name string) string {
	if value := object.FindField(name); value != nil {
		return value.Text
	}
	return ""
}

func (p *provider) updateResults(update func(index int, slot *wiring.Slot)) {
	for index := range p.results {
		for i := range p.results[index] {
			update(index, &p.results[index][i])
		}
	}
}

// annotate applies annotation to p, whose results had the slots declared before any annotation.
func (p *provider) annotate(annotation *injection, declared []wiring.Slot) {
	getText := func(index int) string {
		if index >= len(annotation.args) {
			return ""
		}
		return annotation.args[index].Text
	}
	switch annotation.Role {
	case catalog.SetsResultTypes:
		for i, target := range annotation.Params {
			// With one result, each type is another interface of it.
			index := min(i, len(p.results)-1)
			if index < 0 {
				return
			}
			slot := p.results[index][0]
			slot.Type = cmp.Or(target.Type, declared[index].Type)
			// The first type replaces the declared one, and later ones are added.
			if !slices.Contains(p.retypedResults, index) {
				p.results[index], p.retypedResults = nil, append(p.retypedResults, index)
			}
			p.results[index] = append(p.results[index], slot)
		}
	case catalog.SetsParamTypes:
		for i := range min(len(p.params), len(annotation.Params)) {
			p.params[i].Type = annotation.Params[i].Type
		}
	case catalog.SetsParamTags:
		for i := range p.params {
			p.params[i] = p.params[i].WithTag(getText(i))
		}
	case catalog.SetsResultTags:
		p.updateResults(func(index int, slot *wiring.Slot) { *slot = slot.WithTag(getText(index)) })
	case catalog.SetsResultName:
		p.updateResults(func(_ int, slot *wiring.Slot) { slot.Name = getText(0) })
	case catalog.SetsResultGroup:
		p.updateResults(func(_ int, slot *wiring.Slot) { slot.Group = getText(0) })
	}
}
