// Package causes walks the tree of a wrapped error.
package causes

import "iter"

// Of yields err and all that it wraps, in the order of errors.As.
func Of(err error) iter.Seq[error] {
	return func(yield func(error) bool) { walk(err, yield) }
}

func walk(err error, yield func(error) bool) bool {
	if err == nil {
		return true
	}
	if !yield(err) {
		return false
	}
	switch wrapper := err.(type) {
	case interface{ Unwrap() error }:
		return walk(wrapper.Unwrap(), yield)
	case interface{ Unwrap() []error }:
		for _, cause := range wrapper.Unwrap() {
			if !walk(cause, yield) {
				return false
			}
		}
	}
	return true
}
