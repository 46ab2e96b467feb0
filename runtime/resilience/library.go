package resilience

import (
	"reflect"
	"sync"
)

// RegisterLibrary declares that the systems of T belong to a library, which loads
// them apart from the service's. Call it from the library's init function.
//
// Every other [Load] in the process then leaves the variables of these systems
// alone, and Load[T] leaves those of the service alone. Load[T] still rejects an
// unknown key, and a system whose name is one edit away from one of its own.
func RegisterLibrary[T any]() {
	// Load[T] reports a type that is not valid.
	fields, _ := listSystemFields(reflect.TypeFor[T]())
	libraries.fields.Store(reflect.TypeFor[T](), fields)
}

var libraries libraryRegistry

type libraryRegistry struct {
	fields sync.Map // reflect.Type to []systemField
}

func (r *libraryRegistry) isRegistered(systems reflect.Type) bool {
	_, ok := r.fields.Load(systems)
	return ok
}

func (r *libraryRegistry) listSections() []string {
	var sections []string
	for _, fields := range r.fields.Range {
		for _, field := range fields.([]systemField) {
			sections = append(sections, field.section)
		}
	}
	return sections
}
