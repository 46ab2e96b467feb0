package argsjson

import (
	"bytes"
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

var exactOptions = jsonv2.JoinOptions(
	json.DefaultOptionsV1(),
	json.UnmarshalArrayFromAnyLength(false),
	jsontext.AllowDuplicateNames(false), // "id" and "ID" would set the same field
	jsonv2.RejectUnknownMembers(true),
	jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(decodeScalar)),
)

// Decode returns the value of encoded, provided that T represents all of it.
// It first deletes the members at ignoredPaths. A path has a dot between member
// names, matches every element of an array, and has * for any name.
func Decode[T any](encoded []byte, ignoredPaths []string) (args T, err error) {
	if len(ignoredPaths) > 0 {
		if encoded, err = deletePaths(encoded, ignoredPaths); err != nil {
			return args, err
		}
	}
	err = jsonv2.Unmarshal(encoded, &args, exactOptions)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// Its own text quotes the value.
		err = fmt.Errorf("the value at %q does not fit %v", mismatch.Field, mismatch.Type)
	}
	return args, err
}

// decodeScalar intercepts the two conversions that no option makes exact:
// number to float, and null to a type without nil. target is a pointer.
func decodeScalar(decoder *jsontext.Decoder, target any) error {
	kind := decoder.PeekKind()
	if kind != jsontext.KindNumber && kind != jsontext.KindNull {
		return errors.ErrUnsupported
	}
	value := reflect.ValueOf(target).Elem()
	if hasUnmarshaler(value.Type()) {
		return errors.ErrUnsupported
	}
	isEmptyInterface := value.Kind() == reflect.Interface && value.NumMethod() == 0
	switch {
	case kind == jsontext.KindNull && !isNillable(value.Kind()):
		if err := decoder.SkipValue(); err != nil {
			return err
		}
		return fmt.Errorf("the null at %q would become the zero %v", formatPath(decoder), value.Type())
	case kind == jsontext.KindNumber && value.CanFloat():
		number, err := readExactFloat(decoder, value.Type().Bits())
		value.SetFloat(number)
		return err
	case kind == jsontext.KindNumber && isEmptyInterface:
		number, err := readExactFloat(decoder, 64)
		value.Set(reflect.ValueOf(number))
		return err
	}
	return errors.ErrUnsupported
}

// readExactFloat reads a number that a float of bitSize encodes back to.
func readExactFloat(decoder *jsontext.Decoder, bitSize int) (float64, error) {
	literal, err := decoder.ReadValue()
	if err != nil {
		return 0, err
	}
	number, err := strconv.ParseFloat(string(literal), bitSize)
	if err != nil || !isSameNumber(string(literal), strconv.FormatFloat(number, 'f', -1, bitSize)) {
		return 0, fmt.Errorf("the number at %q would be rounded as a float%d; declare it as an integer or json.Number", formatPath(decoder), bitSize)
	}
	return number, nil
}

// formatPath returns the path of the value last read, in the form of [json.UnmarshalTypeError].
func formatPath(decoder *jsontext.Decoder) string {
	return strings.Join(slices.Collect(decoder.StackPointer().Tokens()), ".")
}

// isSameNumber compares decimal literals by value, since jsonb stores 1e3 as 1000.
func isSameNumber(first, second string) bool {
	if first == second {
		return true
	}
	firstValue, firstOK := new(big.Rat).SetString(first)
	secondValue, secondOK := new(big.Rat).SetString(second)
	return firstOK && secondOK && firstValue.Cmp(secondValue) == 0
}

func isNillable(kind reflect.Kind) bool {
	return kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Map || kind == reflect.Slice
}

// hasUnmarshaler reports whether valueType defines its own JSON decoding.
func hasUnmarshaler(valueType reflect.Type) bool {
	pointerType := reflect.PointerTo(valueType)
	return pointerType.Implements(reflect.TypeFor[jsonv2.Unmarshaler]()) ||
		pointerType.Implements(reflect.TypeFor[jsonv2.UnmarshalerFrom]()) ||
		pointerType.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func deletePaths(encoded []byte, paths []string) ([]byte, error) {
	var document any
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	for _, path := range paths {
		deletePath(document, path)
	}
	return jsonv2.Marshal(document, jsonv2.Deterministic(true))
}

func deletePath(node any, path string) {
	switch node := node.(type) {
	case []any:
		for _, element := range node {
			deletePath(element, path)
		}
	case map[string]any:
		delete(node, path) // first as a whole, since a member name may contain dots
		head, tail, isNested := strings.Cut(path, ".")
		for name, member := range node {
			if isNested && (head == name || head == "*") {
				deletePath(member, tail)
			}
		}
	}
}
