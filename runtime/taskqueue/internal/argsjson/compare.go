package argsjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// difference is a value that JSON does not preserve.
type difference struct {
	path   string // a Go selector, relative to the arguments
	reason string
}

func (d *difference) Error() string { return "args" + d.path + " " + d.reason }

const reasonChanged = "would have another value after decoding"

// comparison compares arguments with their decoded copy. Unlike
// reflect.DeepEqual it ignores representation: nil against empty, an int against
// the float64 that it becomes in an interface, a time's monotonic reading.
type comparison struct {
	// Custom unmarshalers can rebuild pointer cycles.
	visitedPointers map[visitedPointer]bool
}

type visitedPointer struct {
	original, decoded uintptr
	pointerType       reflect.Type
}

// findDifference returns nil if decoded is equivalent to original.
func (c *comparison) findDifference(original, decoded reflect.Value) *difference {
	if original.Kind() == reflect.Interface || decoded.Kind() == reflect.Interface {
		return c.compareDynamic(original, decoded)
	}
	if original.Kind() == reflect.Pointer {
		return c.comparePointers(original, decoded)
	}
	if isEqual, ok := callEqualMethod(original, decoded); ok {
		return requireEqual(isEqual)
	}
	switch original.Kind() {
	case reflect.Struct:
		return c.compareStructs(original, decoded)
	case reflect.Map:
		return c.compareMaps(original, decoded)
	case reflect.Slice, reflect.Array:
		return c.compareSequences(original, decoded)
	case reflect.String:
		if !utf8.ValidString(original.String()) && original.String() != decoded.String() {
			return &difference{reason: "is not valid UTF-8; use []byte"}
		}
		isUnsetNumber := original.Type() == reflect.TypeFor[json.Number]() && original.IsZero() // encoded as 0
		return requireEqual(isUnsetNumber || original.String() == decoded.String())
	case reflect.Bool:
		return requireEqual(original.Bool() == decoded.Bool())
	case reflect.Func:
		return requireEqual(original.IsNil() == decoded.IsNil())
	}
	return requireEqual(original.Equal(decoded))
}

func requireEqual(isEqual bool) *difference {
	if isEqual {
		return nil
	}
	return &difference{reason: reasonChanged}
}

// compareDynamic compares a value with the generic form that it decodes to in
// an interface: float64, string, bool, []any, map[string]any or nil.
func (c *comparison) compareDynamic(original, decoded reflect.Value) *difference {
	for original.Kind() == reflect.Interface || original.Kind() == reflect.Pointer {
		original = original.Elem()
	}
	for decoded.Kind() == reflect.Interface || decoded.Kind() == reflect.Pointer {
		decoded = decoded.Elem()
	}
	if !original.IsValid() || !decoded.IsValid() {
		return requireEqual(isNull(original) && isNull(decoded))
	}
	isSameKind := original.Kind() == decoded.Kind() || original.Kind() == reflect.Array && decoded.Kind() == reflect.Slice
	isGenericContainer := decoded.Kind() == reflect.Map || decoded.Kind() == reflect.Slice
	isScalar := decoded.Kind() == reflect.String || decoded.Kind() == reflect.Bool
	if original.Type() == decoded.Type() || isSameKind && (isGenericContainer || isScalar) {
		return c.findDifference(original, decoded)
	}
	if literal, ok := formatNumber(original); ok && decoded.CanFloat() {
		return requireEqual(isSameNumber(literal, strconv.FormatFloat(decoded.Float(), 'f', -1, 64)))
	}
	return &difference{reason: fmt.Sprintf("has type %s and would be decoded as %s; declare it with its concrete type", original.Type(), decoded.Type())}
}

func isNull(value reflect.Value) bool {
	return !value.IsValid() || isNillable(value.Kind()) && value.IsNil()
}

func formatNumber(value reflect.Value) (literal string, isNumber bool) {
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), true
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10), true
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits()), true
	case value.Type() == reflect.TypeFor[json.Number]():
		return value.String(), true
	}
	return "", false
}

func (c *comparison) comparePointers(original, decoded reflect.Value) *difference {
	if original.IsNil() || decoded.IsNil() {
		return requireEqual(original.IsNil() == decoded.IsNil())
	}
	key := visitedPointer{original.Pointer(), decoded.Pointer(), original.Type()}
	if c.visitedPointers[key] {
		return nil
	}
	if c.visitedPointers == nil {
		c.visitedPointers = map[visitedPointer]bool{}
	}
	c.visitedPointers[key] = true
	return c.findDifference(original.Elem(), decoded.Elem())
}

// callEqualMethod uses the Equal or Cmp method of a type that has its own JSON
// form, such as time.Time, net.IP or big.Int. On other types such a method may
// compare only an id, so their fields are compared.
func callEqualMethod(original, decoded reflect.Value) (isEqual, hasMethod bool) {
	if original.Type() != decoded.Type() || !original.CanInterface() || !hasUnmarshaler(original.Type()) {
		return false, false
	}
	receiver, argument := copyToPointer(original), copyToPointer(decoded)
	for name, equalResult := range map[string]any{"Equal": true, "Cmp": 0} {
		method := receiver.MethodByName(name)
		if !method.IsValid() || method.Type().NumIn() != 1 || method.Type().NumOut() != 1 {
			continue
		}
		for _, candidate := range []reflect.Value{argument, argument.Elem()} {
			if method.Type().In(0) == candidate.Type() && method.Type().Out(0) == reflect.TypeOf(equalResult) {
				return method.Call([]reflect.Value{candidate})[0].Interface() == equalResult, true
			}
		}
	}
	return false, false
}

// copyToPointer makes pointer-receiver methods callable on a value that may not be addressable.
func copyToPointer(value reflect.Value) reflect.Value {
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer
}

func (c *comparison) compareStructs(original, decoded reflect.Value) *difference {
	// The unexported fields of a type with its own JSON form are its
	// representation, which may hold caches: its encodings are compared instead.
	isOpaque := original.CanInterface() && hasUnmarshaler(original.Type()) && !embedsUnmarshaler(original.Type())
	if isOpaque && !haveSameEncoding(original, decoded) {
		return &difference{reason: reasonChanged}
	}
	for field, value := range original.Fields() {
		if field.Tag.Get("json") == "-" || isOpaque && !field.IsExported() || isProtobufCache(original.Type(), field) {
			continue
		}
		found := c.findDifference(value, decoded.FieldByIndex(field.Index))
		if found == nil {
			continue
		}
		if !field.IsExported() && !field.Anonymous {
			found = &difference{reason: `is unexported and would be lost; export it, or tag it json:"-"`}
		}
		found.path = "." + field.Name + found.path
		return found
	}
	return nil
}

// embedsUnmarshaler detects struct{ time.Time; ... }, whose promoted methods encode only the embedded field.
func embedsUnmarshaler(structType reflect.Type) bool {
	for field := range structType.Fields() {
		fieldType := field.Type
		if fieldType.Kind() == reflect.Pointer {
			fieldType = fieldType.Elem()
		}
		if field.Anonymous && hasUnmarshaler(fieldType) {
			return true
		}
	}
	return false
}

// isProtobufCache detects the fields that protobuf fills when a generated message is first used.
func isProtobufCache(structType reflect.Type, field reflect.StructField) bool {
	if field.Name != "state" && field.Name != "sizeCache" {
		return false
	}
	_, isMessage := reflect.PointerTo(structType).MethodByName("ProtoReflect")
	return isMessage
}

func haveSameEncoding(original, decoded reflect.Value) bool {
	first, firstErr := json.Marshal(copyToPointer(original).Interface())
	second, secondErr := json.Marshal(copyToPointer(decoded).Interface())
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

func (c *comparison) compareSequences(original, decoded reflect.Value) *difference {
	if original.Type() == reflect.TypeFor[json.RawMessage]() && decoded.Type() == original.Type() {
		return nil // copied as a JSON value; only its formatting changes
	}
	if original.Len() != decoded.Len() {
		return &difference{reason: reasonChanged}
	}
	if original.Type() == reflect.TypeFor[[]byte]() && decoded.Type() == original.Type() {
		return requireEqual(bytes.Equal(original.Bytes(), decoded.Bytes()))
	}
	for index := range original.Len() {
		if found := c.findDifference(original.Index(index), decoded.Index(index)); found != nil {
			found.path = fmt.Sprintf("[%d]%s", index, found.path)
			return found
		}
	}
	return nil
}

func (c *comparison) compareMaps(original, decoded reflect.Value) *difference {
	if original.Len() != decoded.Len() {
		return &difference{reason: reasonChanged}
	}
	keyType := decoded.Type().Key()
	if original.Type().Key().Kind() != keyType.Kind() {
		return &difference{reason: fmt.Sprintf("has type %s, and its keys would be decoded as strings; declare it with its concrete type", original.Type())}
	}
	for key, value := range original.Seq2() {
		if !key.CanInterface() {
			return &difference{reason: reasonChanged}
		}
		decodedValue := c.findMapValue(decoded, key.Convert(keyType))
		if !decodedValue.IsValid() {
			return &difference{reason: "has a key that " + reasonChanged}
		}
		if found := c.findDifference(value, decodedValue); found != nil {
			found.path = fmt.Sprintf("[%q]%s", fmt.Sprint(key), found.path)
			return found
		}
	}
	return nil
}

// findMapValue falls back to a scan for keys, such as times, that are equivalent without being ==.
func (c *comparison) findMapValue(decoded, key reflect.Value) reflect.Value {
	if value := decoded.MapIndex(key); value.IsValid() {
		return value
	}
	for candidate, value := range decoded.Seq2() {
		if c.findDifference(key, candidate) == nil {
			return value
		}
	}
	return reflect.Value{}
}
