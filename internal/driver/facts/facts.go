// Package facts encodes the object facts of a package, and resolves those of its imports lazily.
package facts

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"io"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"
)

// Set holds a package's facts by object name. Objects are resolved lazily.
type Set map[string][]storedFact

// storedFact is a fact and the path of its object. The fact follows the header in the encoding.
type storedFact struct {
	Name string
	Path objectpath.Path
	// Type indexes the model's FactTypes.
	Type int

	fact analysis.Fact
}

// RegisterTypes makes gob assign type IDs to the fact types before anything else is encoded. gob assigns
// them on first use, and equal facts must have the same encoding in every process for their digests to match.
func RegisterTypes(model *analysis.Analyzer) error {
	encoder := gob.NewEncoder(io.Discard)
	for _, fact := range model.FactTypes {
		if err := encoder.Encode(fact); err != nil {
			return fmt.Errorf("%s: %w", model.Name, err)
		}
	}
	return encoder.Encode([]storedFact{})
}

// Decode returns the facts that Table.Encode wrote to data.
func Decode(data []byte, factTypes []analysis.Fact) (Set, error) {
	if len(data) == 0 {
		return nil, nil
	}
	decoder := gob.NewDecoder(bytes.NewReader(data))
	var headers []storedFact
	if err := decoder.Decode(&headers); err != nil {
		return nil, err
	}
	set := Set{}
	for _, stored := range headers {
		stored.fact = reflect.New(reflect.TypeOf(factTypes[stored.Type]).Elem()).Interface().(analysis.Fact)
		if err := decoder.Decode(stored.fact); err != nil {
			return nil, err
		}
		set[stored.Name] = append(set[stored.Name], stored)
	}
	return set, nil
}

// Table holds the facts that are visible to one package's analysis.
type Table struct {
	pkg          *types.Package
	factTypes    []analysis.Fact
	loadImported func(importPath string) (Set, error)
	facts        map[factKey]analysis.Fact
	resolved     map[qualifiedName]bool
}

type factKey struct {
	object types.Object
	kind   reflect.Type
}

type qualifiedName struct {
	pkg  *types.Package
	name string
}

// NewTable returns an empty table for pkg. It calls loadImported when a fact of another package is requested.
func NewTable(pkg *types.Package, factTypes []analysis.Fact, loadImported func(importPath string) (Set, error)) *Table {
	return &Table{pkg, factTypes, loadImported, map[factKey]analysis.Fact{}, map[qualifiedName]bool{}}
}

// ExportFact implements analysis.Pass.ExportObjectFact.
func (t *Table) ExportFact(object types.Object, fact analysis.Fact) {
	if object.Pkg() != t.pkg {
		panic(fmt.Sprintf("fact %T set on %s, which belongs to another package", fact, object))
	}
	t.facts[factKey{object, reflect.TypeOf(fact)}] = fact
}

// ImportFact implements analysis.Pass.ImportObjectFact.
func (t *Table) ImportFact(object types.Object, into analysis.Fact) bool {
	if pkg := object.Pkg(); pkg != nil && pkg != t.pkg {
		t.resolve(qualifiedName{pkg, object.Name()})
	}
	fact, ok := t.facts[factKey{object, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return ok
}

// resolve adds the facts on another package's objects of one name.
func (t *Table) resolve(name qualifiedName) {
	if t.resolved[name] {
		return
	}
	t.resolved[name] = true
	set, err := t.loadImported(name.pkg.Path())
	if err != nil {
		panic(fmt.Errorf("reading the facts of %s: %w", name.pkg.Path(), err)) // ImportObjectFact cannot return an error
	}
	for _, stored := range set[name.name] {
		// Export data omits unreachable objects.
		if object, err := objectpath.Object(name.pkg, stored.Path); err == nil {
			t.facts[factKey{object, reflect.TypeOf(stored.fact)}] = stored.fact
		}
	}
}

// Encode returns the facts on the objects of this package that an importer could reach.
func (t *Table) Encode() ([]byte, error) {
	var paths objectpath.Encoder
	var headers []storedFact
	for key, fact := range t.facts {
		if key.object.Pkg() != t.pkg {
			continue
		}
		kind := slices.IndexFunc(t.factTypes, func(f analysis.Fact) bool { return reflect.TypeOf(f) == key.kind })
		if kind < 0 {
			return nil, fmt.Errorf("fact %T is not among the model's FactTypes", fact)
		}
		if path, err := paths.For(key.object); err == nil {
			headers = append(headers, storedFact{key.object.Name(), path, kind, fact})
		}
	}
	if len(headers) == 0 {
		return nil, nil
	}
	slices.SortFunc(headers, func(a, b storedFact) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Type-b.Type) })
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	if err := encoder.Encode(headers); err != nil {
		return nil, err
	}
	for _, stored := range headers {
		if err := encoder.Encode(stored.fact); err != nil {
			return nil, err
		}
	}
	return data.Bytes(), nil
}
