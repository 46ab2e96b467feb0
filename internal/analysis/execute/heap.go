package execute

import (
	"maps"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
)

// maxTrackedValues bounds the values that are remembered for one field or type over all instances.
const maxTrackedValues = 64

// heap holds the components of a binary.
type heap struct {
	// objects is indexed by the Index of an OpRef. The first holds the package-level variables.
	objects []*object
	// fieldValues lists what is stored in each field, of any instance, by ref.Var.ID.
	fieldValues map[string][]*term.Term
	// joinedFieldValues caches the join of each of those lists.
	joinedFieldValues map[string]*term.Term
	// instances lists the values of each first-party type, by ref.Type.ID.
	instances map[string][]*term.Term
	// baseFields holds the results of loadFromBase during one load, and is otherwise nil.
	baseFields map[*object]*term.Term
	// version counts the stores, and missCount the reads of something that was not yet stored.
	version, missCount int
}

type object struct {
	// base is the struct that was copied into this one, or nil.
	base *term.Term
	// fields is keyed by ref.Var.ID.
	fields map[string]*term.Term
	// isClobbered says that a decoder may have overwritten the scalar fields.
	isClobbered bool
	// owner is the root that allocated it.
	owner *Root
}

var globals = &term.Term{Op: term.OpRef}

func newHeap() heap {
	return heap{
		objects: []*object{{}}, fieldValues: map[string][]*term.Term{}, joinedFieldValues: map[string]*term.Term{}, instances: map[string][]*term.Term{},
	}
}

func (m *Machine) allocate(t *ref.Type, site *ref.Site) *term.Term {
	m.objects = append(m.objects, &object{owner: m.root})
	reference := term.New(term.Term{Op: term.OpRef, Index: len(m.objects) - 1, Type: t, Definition: site, Site: site})
	m.noteInstance(reference)
	return reference
}

func (m *Machine) noteInstance(value *term.Term) {
	if value.Type != nil && m.types[value.Type.ID] != nil {
		m.instances[value.Type.ID] = appendDistinct(m.instances[value.Type.ID], value)
	}
}

func appendDistinct(values []*term.Term, value *term.Term) []*term.Term {
	if len(values) >= maxTrackedValues || slices.ContainsFunc(values, func(other *term.Term) bool { return term.Equal(other, value) }) {
		return values
	}
	return append(values, value)
}

// load returns the field of base that selector names.
func (m *Machine) load(base, selector *term.Term) *term.Term {
	return base.SelectElement().MapAlternatives(func(value *term.Term) *term.Term {
		isComponentField := selector.Var != nil && selector.Var.IsInComponent
		switch {
		case value.Op == term.OpRef && selector.Var != nil:
			return m.loadField(value, selector)
		case isComponentField && value.Op != term.OpObject && value.Op != term.OpZero && value.FindField(selector.Name) == nil:
			return m.loadFromAnyInstance(selector.Var)
		}
		return value.SelectField(selector)
	})
}

func (m *Machine) loadField(reference, selector *term.Term) *term.Term {
	o, variable := m.objects[reference.Index], selector.Var
	value := o.fields[variable.ID]
	switch {
	case value != nil:
	case o.base != nil:
		value = m.loadFromBase(o, selector)
	case variable.ComponentType != nil:
		value = m.allocate(variable.ComponentType, reference.Definition)
		o.set(variable, value)
	case variable.IsLibraryStruct:
		value = term.Zero
	default:
		// Reflection, or a store that runs later, may set the field.
		m.missCount++
		return term.Unknown
	}
	if variable.MayBeDecoded || o.isClobbered && value.Op != term.OpRef {
		return value.Havoc()
	}
	return value
}

// loadFromBase returns a field of the struct that was copied into o. Conditional copies make the bases a graph with
// exponentially many paths, so one load visits each object once.
func (m *Machine) loadFromBase(o *object, selector *term.Term) *term.Term {
	if m.baseFields == nil {
		m.baseFields = map[*object]*term.Term{}
		defer func() { m.baseFields = nil }()
	}
	if m.baseFields[o] == nil {
		m.baseFields[o] = m.load(o.base, selector)
	}
	return m.baseFields[o]
}

// loadFromAnyInstance returns a field of a component that could not be traced: whatever the binary stores in that field.
func (m *Machine) loadFromAnyInstance(variable *ref.Var) *term.Term {
	m.missCount++
	values := m.fieldValues[variable.ID]
	if len(values) == 0 || len(values) == maxTrackedValues {
		return term.Unknown
	}
	value := m.joinedFieldValues[variable.ID]
	if value == nil {
		value = m.widen(term.Join(values...))
		m.joinedFieldValues[variable.ID] = value
	}
	if value.IsFixed() {
		// A setting of an untraced instance may come from anywhere.
		return term.Unknown
	}
	return value
}

func (o *object) set(variable *ref.Var, value *term.Term) {
	if o.fields == nil {
		o.fields = map[string]*term.Term{}
	}
	o.fields[variable.ID] = value
}

// write is one store on its way down an access path.
type write struct {
	value *term.Term
	// isWeak says that the old value may remain, and addsElement that value joins the elements of the old one.
	isWeak, addsElement bool
}

// store returns target with w applied at the end of path. It updates the components on the path in place.
func (m *Machine) store(target *term.Term, path []*term.Term, w write) *term.Term {
	if len(path) == 0 {
		return w.apply(target)
	}
	if target.Op == term.OpUnion || target.Op == term.OpList {
		w.isWeak = w.isWeak || len(target.Args) > 1
		return target.Rebuild(term.Map(target.Args, func(member *term.Term) *term.Term { return m.store(member, path, w) }))
	}
	selector := path[0]
	switch {
	case selector.Var == nil:
		return target
	case target.Op == term.OpRef:
		m.storeField(target, path, w)
		return target
	case selector.Var.IsInComponent && target.Op != term.OpObject && target.Op != term.OpZero:
		if len(path) == 1 {
			m.noteFieldValue(selector.Var, w.value)
		}
		return target
	}
	return target.WithField(term.Field{Name: selector.Name, Key: selector.Text, Value: m.store(target.SelectField(selector), path[1:], w)})
}

func (w write) apply(old *term.Term) *term.Term {
	switch {
	case w.addsElement && old.Op == term.OpUnknown:
		return term.NewList([]*term.Term{w.value})
	case w.addsElement:
		return term.NewList([]*term.Term{old, w.value})
	case w.isWeak:
		return term.Join(old, w.value)
	}
	return w.value
}

func (m *Machine) storeField(reference *term.Term, path []*term.Term, w write) {
	o, selector := m.objects[reference.Index], path[0]
	// Requests run in any order, so a store to a shared component replaces nothing for the others.
	if m.root.IsConcurrent() && o.owner != m.root {
		w.isWeak = true
	}
	old, isFirstStore := term.Zero, o.fields[selector.Var.ID] == nil && o.base == nil
	if !isFirstStore || len(path) > 1 {
		old = m.loadField(reference, selector)
	}
	if isScalar := selector.Is(term.Scalar); isFirstStore && len(path) == 1 && !isScalar {
		// A component that is set only on some paths is used only on those.
		w.isWeak = false
	}
	updated := m.widen(m.store(old, path[1:], w))
	if updated != old || isFirstStore {
		o.set(selector.Var, updated)
		m.noteFieldValue(selector.Var, updated)
		m.version++
	}
}

func (m *Machine) noteFieldValue(variable *ref.Var, value *term.Term) {
	known := m.fieldValues[variable.ID]
	if m.fieldValues[variable.ID] = appendDistinct(known, value); len(m.fieldValues[variable.ID]) > len(known) {
		delete(m.joinedFieldValues, variable.ID)
	}
}

// copyStruct makes the components among target copies of the struct value.
func (m *Machine) copyStruct(target, value *term.Term, isWeak bool) {
	for _, reference := range target.Alternatives() {
		if reference.Op != term.OpRef || value.Op == term.OpZero {
			continue
		}
		// A base that was allocated later, or refers to this object, could make a cycle.
		source := value.MapAlternatives(func(alternative *term.Term) *term.Term { return m.snapshot(alternative) })
		o := m.objects[reference.Index]
		if isWeak && o.base != nil {
			source = term.Join(o.base, source)
		} else if !isWeak {
			o.fields = nil
		}
		o.base = source
		m.version++
	}
}

// snapshot returns a component that no store can reach, with the current contents of value. Any other value is its own snapshot.
func (m *Machine) snapshot(value *term.Term) *term.Term {
	if value.Op != term.OpRef {
		return value
	}
	copied := *m.objects[value.Index]
	copied.fields = maps.Clone(copied.fields)
	m.objects = append(m.objects, &copied)
	return term.New(term.Term{Op: term.OpRef, Index: len(m.objects) - 1, Type: value.Type, Definition: value.Definition, Site: value.Site})
}

// clobber records that a decoder received the components among target, and so those that they hold.
func (m *Machine) clobber(target *term.Term) {
	for _, reference := range target.SelectElement().Alternatives() {
		if reference.Op != term.OpRef || m.objects[reference.Index].isClobbered {
			continue
		}
		o := m.objects[reference.Index]
		o.isClobbered = true
		for _, value := range o.fields {
			m.clobber(value)
		}
	}
}
