// Package httpstatus reads HTTP statuses from the results and errors of client
// libraries, without importing them.
package httpstatus

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// The range of HTTP status codes.
const minCode, MaxCode = 100, 599

// Status is all that is safe to show of a response. It has the fields of
// resilience.StatusError, so that each converts to the other.
type Status struct {
	Code       int
	RetryAfter time.Duration
}

func (s Status) String() string {
	text := strings.TrimSpace(fmt.Sprintf("status %d %s", s.Code, http.StatusText(s.Code)))
	if s.RetryAfter > 0 {
		text += fmt.Sprintf(" (retry after %s)", s.RetryAfter)
	}
	return text
}

// New takes Retry-After from source, which is an *http.Response or has one in a
// field, as generated responses and errors do.
func New(code int, source any) Status {
	if resp := responseIn(source); resp != nil {
		return Status{code, retryAfter(resp.Header)}
	}
	return Status{Code: code}
}

// CarriedBy returns the status that err itself carries, not one that it wraps.
func CarriedBy(err error) (Status, bool) {
	if fields, own := structOf(err), reflect.TypeFor[Status](); fields.IsValid() && fields.CanConvert(own) {
		return fields.Convert(own).Interface().(Status), true
	}
	if code := codeOf(err); code >= minCode && code <= MaxCode {
		return New(code, err), true
	}
	return Status{}, false
}

func responseIn(source any) *http.Response {
	resp, _ := source.(*http.Response)
	if fields := structOf(source); resp == nil && fields.IsValid() {
		for field, value := range fields.Fields() {
			if field.IsExported() && field.Type == reflect.TypeFor[*http.Response]() {
				resp = value.Interface().(*http.Response)
			}
		}
	}
	return resp
}

func retryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	// On overflow ParseUint gives the largest value, which is the right reading.
	if seconds, err := strconv.ParseUint(value, 10, 32); !errors.Is(err, strconv.ErrSyntax) {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	// The date is on the server's clock, which may differ from ours.
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0)
}

// openAPIGeneratorError is GenericOpenAPIError, whose text starts with the status line.
type openAPIGeneratorError interface {
	Body() []byte
	Model() any
}

func codeOf(err error) int {
	switch e := err.(type) {
	case interface{ StatusCode() int }:
		return e.StatusCode()
	case interface{ HTTPStatusCode() int }: // smithy
		return e.HTTPStatusCode()
	case interface{ IsCode(int) bool }: // go-swagger: the one method that all its errors share
		for code := minCode; code <= MaxCode; code++ {
			if e.IsCode(code) {
				return code
			}
		}
	case openAPIGeneratorError:
		first, _, _ := strings.Cut(err.Error(), " ")
		code, _ := strconv.Atoi(first) // zero if it failed to decode a response
		return code
	}
	if fields := structOf(err); fields.IsValid() { // ogen
		if field, ok := fields.Type().FieldByName("StatusCode"); ok {
			if code, err := fields.FieldByIndexErr(field.Index); err == nil && code.CanInt() {
				return int(code.Int())
			}
		}
	}
	// x/oauth2, go-github. A good response says nothing of why there was an error.
	if resp := responseIn(err); resp != nil && resp.StatusCode >= http.StatusBadRequest {
		return resp.StatusCode
	}
	return 0
}

// structOf returns the struct that v is or points to, or the zero Value.
func structOf(v any) reflect.Value {
	if value := reflect.Indirect(reflect.ValueOf(v)); value.Kind() == reflect.Struct {
		return value
	}
	return reflect.Value{}
}
