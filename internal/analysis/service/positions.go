package service

import (
	"reflect"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
)

// positionResolver replaces the symbolic ranges and functions in a link result by those of the packages' records.
// It walks the records by reflection, so that it stays right as they gain fields.
type positionResolver struct {
	packages  map[string]*model.Package
	isVisited map[any]bool
	// hasOneBinary says that no message needs to name the binary.
	hasOneBinary bool
}

func resolvePositions(result *link.Result, packages map[string]*model.Package) {
	r := &positionResolver{packages, map[any]bool{}, len(result.Binaries) == 1}
	r.visit(reflect.ValueOf(result))
}

func (r *positionResolver) visit(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return
		}
		if fn, isFunc := reflect.TypeAssert[*ref.Func](value); isFunc {
			value.Set(reflect.ValueOf(r.resolveFunc(fn)))
		} else if !r.isVisited[value.Interface()] {
			r.isVisited[value.Interface()] = true
			r.visit(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			r.visit(value.Index(i))
		}
	case reflect.Struct:
		r.visitStruct(value)
	}
}

func (r *positionResolver) visitStruct(value reflect.Value) {
	switch record := value.Addr().Interface().(type) {
	case *ref.Range:
		// Two records can share the array that holds a range.
		if record.In != nil && !r.isVisited[record] {
			r.isVisited[record], *record = true, r.resolveRange(*record)
		}
		return
	case *callpath.Linkage:
		if r.hasOneBinary {
			record.Binary = ""
		}
	}
	for i := range value.NumField() {
		if field := value.Field(i); field.CanSet() {
			r.visit(field)
		}
	}
}

func (r *positionResolver) resolveFunc(fn *ref.Func) *ref.Func {
	return r.packages[fn.Package].Positions.Funcs[fn.Index]
}

func (r *positionResolver) resolveRange(symbolic ref.Range) ref.Range {
	if index := link.GetSiteIndex(symbolic); index >= 0 {
		return r.packages[symbolic.In.Package].Positions.Sites[index]
	}
	fn := r.resolveFunc(symbolic.In)
	return ref.Range{Pos: fn.Pos, In: fn}
}
