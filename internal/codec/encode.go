// Package codec serializes pointer graphs. Unlike gob, it preserves shared pointers and cycles, and equal
// graphs have equal encodings.
//
// It encodes exported fields only. The encoding holds no type information, so only the executable that
// wrote it can read it.
//
// An integer is a varint. A struct lists the index and value of each non-zero field. A string or pointer is
// numbered at its first occurrence, where its content follows, and is written as that number afterwards.
package codec

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Encode returns the encoding of *value. It fails on a non-nil interface, function or channel.
func Encode[T any](value *T) ([]byte, error) {
	return encodeValue(reflect.ValueOf(value))
}

func encodeValue(value reflect.Value) ([]byte, error) {
	e := encoder{stringIDs: map[string]uint64{}, pointerIDs: map[pointerKey]uint64{}}
	e.writeValue(value)
	return e.data, e.err
}

type encoder struct {
	data       []byte
	stringIDs  map[string]uint64
	pointerIDs map[pointerKey]uint64
	err        error
}

// pointerKey includes the type, because a struct and its first field have the same address.
type pointerKey struct {
	address     unsafe.Pointer
	pointerType reflect.Type
}

func (e *encoder) writeUint(value uint64) { e.data = binary.AppendUvarint(e.data, value) }

func (e *encoder) writeValue(value reflect.Value) {
	switch kind := value.Kind(); {
	case value.CanInt():
		e.data = binary.AppendVarint(e.data, value.Int())
	case value.CanUint():
		e.writeUint(value.Uint())
	case value.CanFloat():
		e.writeUint(math.Float64bits(value.Float()))
	case kind == reflect.String:
		if text := value.String(); writeID(e, e.stringIDs, text) {
			e.writeUint(uint64(len(text)))
			e.data = append(e.data, text...)
		}
	case kind == reflect.Struct:
		e.writeFields(value)
	case kind == reflect.Array:
		e.writeElements(value)
	case value.IsZero():
		e.writeUint(0)
	case kind == reflect.Bool:
		e.writeUint(1)
	case kind == reflect.Pointer:
		if writeID(e, e.pointerIDs, pointerKey{value.UnsafePointer(), value.Type()}) {
			e.writeValue(value.Elem())
		}
	case kind == reflect.Slice:
		e.writeUint(uint64(value.Len()) + 1)
		e.writeElements(value)
	case kind == reflect.Map:
		e.writeUint(uint64(value.Len()) + 1)
		e.writeEntries(value)
	default:
		e.err = fmt.Errorf("cannot encode a value of type %s", value.Type())
	}
}

// writeID writes the number of key, starting at 1, and reports whether this is its first occurrence.
func writeID[K comparable](e *encoder, ids map[K]uint64, key K) (isNew bool) {
	id, isKnown := ids[key]
	if !isKnown {
		id = uint64(len(ids)) + 1
		ids[key] = id
	}
	e.writeUint(id)
	return !isKnown
}

func (e *encoder) writeFields(value reflect.Value) {
	for i := range value.NumField() {
		field := value.Field(i)
		if field.IsZero() {
			continue
		}
		// An embedded struct of an unexported type may promote exported fields.
		if field.CanInterface() || field.Kind() == reflect.Struct && value.Type().Field(i).Anonymous {
			e.writeUint(uint64(i) + 1)
			e.writeValue(field)
		}
	}
	e.writeUint(0)
}

func (e *encoder) writeElements(value reflect.Value) {
	for i := range value.Len() {
		e.writeValue(value.Index(i))
	}
}

// writeEntries orders the entries by the standalone encoding of their keys, which is defined for every key type.
func (e *encoder) writeEntries(value reflect.Value) {
	type entry struct {
		sortKey    []byte
		key, value reflect.Value
	}
	entries := make([]entry, 0, value.Len())
	for key, element := range value.Seq2() {
		sortKey, _ := encodeValue(key) // writeValue reports the error below
		entries = append(entries, entry{sortKey, key, element})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.sortKey, b.sortKey) })
	for _, entry := range entries {
		e.writeValue(entry.key)
		e.writeValue(entry.value)
	}
}
