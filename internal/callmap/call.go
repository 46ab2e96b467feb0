// Package callmap describes every outbound call with its policies, the entry points that depend on them, and the
// code that was not checked.
package callmap

import (
	"slices"
	"time"
)

// UnknownSystem is the name of a system that nothing identifies.
const UnknownSystem = "unknown"

// Package is one package's share of the map.
type Package struct {
	Path string
	// Dir is relative to the module root, with slashes; "." is the root.
	Dir string
	// Role is "core", "client" (generated or raw), "repository" or empty.
	Role        string
	Calls       []Call
	EntryPoints []EntryPoint
	Unchecked   []Unchecked
}

// Call is one outbound call, on the least protected path into its package.
type Call struct {
	System   string
	Internal bool
	// Method is an HTTP method, "gRPC", or empty when unknown.
	Method string
	// Callee is the called function, such as "Client.Do".
	Callee   string
	Package  string
	Function string
	// File is absolute when it comes from the model.
	File   string
	Line   int
	Column int

	Timeout  Layer
	Breaker  Layer
	Bulkhead Layer
	Retry    Layer

	// Attempts is the most requests that one call can send.
	Attempts Bound[int64]
	// Wait is the longest that the caller can be held, over all attempts.
	Wait Bound[time.Duration]
	// Protected says whether the call has every layer that its system needs.
	Protected Cover
}

// Cover is yes, no, or unknown if the code does not show which.
type Cover string

// The values of Cover.
const (
	Yes     Cover = "yes"
	No      Cover = "no"
	Unknown Cover = "unknown"
)

var coversWorstFirst = []Cover{No, Unknown, Yes}

// CompareCovers orders the less protected cover first.
func CompareCovers(a, b Cover) int {
	return slices.Index(coversWorstFirst, a) - slices.Index(coversWorstFirst, b)
}

// Layer is one kind of protection on one call.
type Layer struct {
	Cover Cover `json:"cover"`
	// Value is the setting, such as "5s" or "3 attempts", where the code shows it.
	Value string `json:"value,omitempty"`
}

// Bound is a worst case: a number, no limit at all, or unknown (the zero value).
type Bound[T int64 | time.Duration] struct {
	Known     bool
	Unlimited bool
	Value     T
}

// max returns the worse of b and other. An unknown bound may exceed any number.
func (b Bound[T]) max(other Bound[T]) Bound[T] {
	switch {
	case b.Unlimited || other.Unlimited:
		return Bound[T]{Known: true, Unlimited: true}
	case !b.Known || !other.Known:
		return Bound[T]{}
	}
	return Bound[T]{Known: true, Value: max(b.Value, other.Value)}
}
