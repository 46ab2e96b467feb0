package wiring

import (
	"reflect"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Slot is a parameter or a result as a dependency injection container sees it.
type Slot struct {
	// Type is the type with full import paths. Name and Group are the values of the tags that qualify it.
	Type, Name, Group string
	// Fields lists the slots of a struct whose fields are injected separately, and Struct is its type.
	Fields []FieldSlot
	Struct *ref.Type
}

// FieldSlot is a field of a parameter or result struct.
type FieldSlot struct {
	Selector *term.Term
	Slot
}

// WithTag returns s with the name and group of a struct tag.
func (s Slot) WithTag(tag string) Slot {
	s.Name, s.Group = reflect.StructTag(tag).Get(catalog.ContainerNameTag), reflect.StructTag(tag).Get(catalog.ContainerGroupTag)
	return s
}
