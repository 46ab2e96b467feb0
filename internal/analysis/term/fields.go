package term

import (
	"slices"

	"github.com/reslint/reslint/internal/catalog"
)

const (
	maxFields = 2 * MaxItems
	// maxHavocDepth bounds how many structs deep Havoc keeps the structure of a value.
	maxHavocDepth = 3
)

// WithFlags returns t with flags added.
func (t *Term) WithFlags(flags Flags) *Term {
	if t.Flags&flags == flags {
		return t
	}
	changed := *t
	changed.Flags |= flags
	return &changed
}

// SelectField returns the field of t that selector, an OpField, names. The selector's own base is ignored.
func (t *Term) SelectField(selector *Term) *Term {
	return t.MapAlternatives(func(alternative *Term) *Term { return selectField(alternative, selector) })
}

func selectField(t, selector *Term) *Term {
	if assigned := t.FindField(selector.Name); assigned != nil {
		return assigned
	}
	switch {
	case t.Op == OpCall && (t.Is(GeneratedClient) || !selector.Is(Scalar) && t.Spec().Has(catalog.SDKClient)):
		// The services of a generated client or an SDK send as the client does.
		return t
	case t.Op == OpZero, t.Op == OpObject && !t.Is(Partial):
		return Zero
	case t.Op == OpList:
		return Join(t.Args...).SelectField(selector)
	}
	base := *t
	base.Fields = nil
	if t.Op == OpCall && t.Spec() != nil && selector.Name == catalog.TransportField {
		// The transport of a client that a library created sends as that client does.
		return New(base)
	}
	result := *selector
	result.Args, result.Fields = []*Term{New(base)}, nil
	result.Flags |= t.Flags & MayBeClobbered
	return New(result)
}

// WithField returns t with one field replaced.
func (t *Term) WithField(assigned Field) *Term {
	return t.MapAlternatives(func(alternative *Term) *Term {
		changed := *alternative
		if changed.Op == OpZero {
			changed.Op = OpObject
		}
		changed.Fields = slices.DeleteFunc(slices.Clone(changed.Fields), func(field Field) bool { return field.Name == assigned.Name })
		if len(changed.Fields) < maxFields {
			changed.Fields = append(changed.Fields, assigned)
		} else {
			changed.Flags |= Partial | ExceedsBound
		}
		return New(changed)
	})
}

// Havoc returns t after unknown code, such as a decoder, has received its address.
func (t *Term) Havoc() *Term { return havoc(t, maxHavocDepth) }

func havoc(value *Term, depth int) *Term {
	return value.MapAlternatives(func(t *Term) *Term {
		isAlreadyClobbered := t.Is(MayBeClobbered) && len(t.Fields) == 0
		// Decoders fill configuration structs, not a library's clients.
		isLibraryObject := t.Op == OpObject && t.Spec() != nil
		switch {
		case t.Op == OpUnknown, isAlreadyClobbered, isLibraryObject:
			return t
		case t.Op == OpZero, t.IsConstant(), t.Op == OpList:
			return Join(t, Unknown)
		case depth == 0 && len(t.Fields) > 0:
			return Unknown
		}
		changed := *t
		changed.Flags |= MayBeClobbered | Partial
		changed.Fields = Map(t.Fields, func(field Field) Field {
			isDefaultNumber := t.Op == OpObject && field.Value.Op == OpNumber
			if field.Key == "" || isDefaultNumber {
				field.Value = havoc(field.Value, depth-1)
			}
			return field
		})
		return New(changed)
	})
}

// Rebuild returns t with args as its arguments and no fields, simplified as its constructor would.
// All rewriting of terms goes through it.
func (t *Term) Rebuild(args []*Term) *Term {
	switch t.Op {
	case OpField:
		return args[0].SelectField(t)
	case OpUnion:
		return Join(args...)
	case OpList:
		return NewList(args)
	case OpBinary:
		return NewBinary(Operator(t.Index), args[0], args[1], t.Is(Integer))
	}
	changed := *t
	changed.Args, changed.Fields = args, nil
	return New(changed)
}

// WithChangesOf returns t, which original resolves to, with the writes that were applied to original.
func (t *Term) WithChangesOf(original *Term) *Term {
	if original.Is(MayBeClobbered) {
		t = t.Havoc()
	}
	for _, field := range original.Fields {
		t = t.WithField(field)
	}
	return t
}
