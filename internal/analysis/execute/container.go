package execute

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// container is the state of one dependency injection container. It ignores the scopes of modules.
type container struct {
	*Machine
	providers, decorators map[slotKey][]*provider
	// effects collects what the constructors do during the current step.
	effects summary.CallEffects
	site    *ref.Site
}

// slotKey identifies a value in a container.
type slotKey struct{ typeName, name, group string }

func getSlotKey(slot wiring.Slot, isParam bool) slotKey {
	group, options, _ := strings.Cut(slot.Group, ",")
	// A group is keyed by the type of its members.
	if isList := isParam || strings.Contains(options, catalog.ContainerFlattenOption); group != "" && isList {
		slot.Type = strings.TrimPrefix(slot.Type, "[]")
	}
	return slotKey{slot.Type, slot.Name, group}
}

// provider is a function that a container calls once, or a value that it was given.
type provider struct {
	function *term.Term
	params   []wiring.Slot
	// results lists, for each result, the slots under which it is provided.
	results [][]wiring.Slot
	// retypedResults lists the indexes of the results that an annotation has given a type.
	retypedResults []int
	// values holds the results. It is nil until the function has returned.
	values    []*term.Term
	isRunning bool
}

func newContainer(m *Machine) *container {
	return &container{Machine: m, providers: map[slotKey][]*provider{}, decorators: map[slotKey][]*provider{}}
}

func (c *container) register(p *provider, isDecorator bool) {
	table := c.providers
	if isDecorator {
		table = c.decorators
	}
	p.visitResults(c, func(slot wiring.Slot, _ *term.Term) {
		if key := getSlotKey(slot, isDecorator); !slices.Contains(table[key], p) {
			table[key] = append(table[key], p)
		}
	})
}

// visitResults calls visit with each slot that p provides, and its value so far.
func (p *provider) visitResults(c *container, visit func(wiring.Slot, *term.Term)) {
	var visitSlot func(wiring.Slot, *term.Term)
	visitSlot = func(slot wiring.Slot, value *term.Term) {
		if slot.Struct == nil {
			visit(slot, value)
		}
		for _, field := range slot.Fields {
			visitSlot(field.Slot, c.load(value, field.Selector))
		}
	}
	for i, slots := range p.results {
		value := term.Unknown
		if i < len(p.values) {
			value = p.values[i]
		}
		for _, slot := range slots {
			visitSlot(slot, value)
		}
	}
}

// run calls the function of p, if it has not run yet.
func (c *container) run(p *provider) {
	if p.values != nil || p.isRunning {
		return
	}
	p.isRunning = true
	called := c.callAndResolve(p.function, slices.Concat(p.function.Args, term.Map(p.params, c.resolve)), c.site)
	c.effects.Add(called.CallEffects)
	p.values, p.isRunning = append([]*term.Term{}, called.results...), false
}

// resolve returns the value that the container injects into the parameter slot.
func (c *container) resolve(slot wiring.Slot) *term.Term {
	if slot.Struct != nil {
		value := c.allocate(slot.Struct, nil)
		for _, field := range slot.Fields {
			c.storeField(value, []*term.Term{field.Selector}, write{value: c.resolve(field.Slot)})
		}
		return value
	}
	key := getSlotKey(slot, true)
	providers, isDecorated := c.providers[key], false
	// The last decorator applies. While it runs, its own parameter comes from the one before it.
	for _, decorator := range c.decorators[key] {
		if !decorator.isRunning {
			providers, isDecorated = []*provider{decorator}, true
		}
	}
	var values []*term.Term
	for _, p := range providers {
		c.run(p)
		p.visitResults(c, func(provided wiring.Slot, value *term.Term) {
			if getSlotKey(provided, isDecorated) == key {
				values = append(values, value)
			}
		})
	}
	switch {
	case len(values) == 0:
		return term.Unknown
	case key.group != "":
		return term.NewList(values)
	}
	return term.Join(values...)
}
