// Package streamtype recognises, by type, the results that may go on reading
// from a system after the operation that opened them has returned.
package streamtype

import (
	"io"
	"net/http"
	"reflect"
	"slices"
	"sync"
)

// Description is what the type of a result says about it.
type Description struct {
	// IsStream may be true of a plain value, whose context then merely ends later.
	IsStream bool
	// HasResponse means that a field holds an *http.Response, whose body may or may not be open.
	HasResponse bool
	// bodyIndex is the index path of the only exported io.ReadCloser field, or nil.
	bodyIndex []int
}

// streamMethods consume or close a stream: those of io, database/sql, bufio,
// encoding/json, gRPC, Connect, resty and the event streams of the AWS SDK.
var streamMethods = []string{"Read", "Close", "Next", "Buffer", "Decode", "Recv", "RecvMsg", "Receive", "CloseAndReceive", "RawBody", "GetStream"}

var descriptions sync.Map // reflect.Type to Description

// Describe returns the description of the dynamic type of result. A nil result is no stream.
func Describe(result any) Description {
	value := reflect.ValueOf(result)
	switch value.Kind() {
	case reflect.Chan, reflect.Func:
		return Description{IsStream: !value.IsNil()}
	case reflect.Pointer:
		if value.IsNil() {
			return Description{}
		}
	case reflect.Struct:
		if value.NumField() == 0 {
			return Description{}
		}
	default:
		return Description{}
	}
	cached, ok := descriptions.Load(value.Type())
	if !ok {
		cached, _ = descriptions.LoadOrStore(value.Type(), describeType(value.Type()))
	}
	return cached.(Description)
}

func describeType(resultType reflect.Type) Description {
	var description Description
	for method := range resultType.Methods() {
		description.IsStream = description.IsStream || slices.Contains(streamMethods, method.Name)
	}
	isPointer := resultType.Kind() == reflect.Pointer
	if isPointer {
		resultType = resultType.Elem()
	}
	if resultType.Kind() != reflect.Struct {
		return description
	}
	var bodies [][]int
	for field := range resultType.Fields() {
		if field.Type.Kind() == reflect.Interface && field.Type.Implements(reflect.TypeFor[io.Reader]()) {
			description.IsStream = true
		}
		if field.Type == reflect.TypeFor[*http.Response]() {
			description.HasResponse = true
		}
		if field.IsExported() && field.Type == reflect.TypeFor[io.ReadCloser]() {
			bodies = append(bodies, field.Index)
		}
	}
	if isPointer && len(bodies) == 1 {
		description.bodyIndex = bodies[0]
	}
	return description
}

// FindBodyField returns the address of the io.ReadCloser field of result, as in
// the output of an S3 download. It returns nil if there is no such field or it is nil.
func (d Description) FindBodyField(result any) *io.ReadCloser {
	if d.bodyIndex == nil {
		return nil
	}
	field := reflect.ValueOf(result).Elem().FieldByIndex(d.bodyIndex)
	if field.IsNil() {
		return nil
	}
	return field.Addr().Interface().(*io.ReadCloser)
}
