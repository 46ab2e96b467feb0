package settings

import (
	"iter"
	"reflect"
)

// ListFields yields the key and the settable field of each setting in the struct that target points to.
func ListFields(target any) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) { visitFields(reflect.ValueOf(target).Elem(), "", yield) }
}

func visitFields(parent reflect.Value, prefix string, yield func(string, reflect.Value) bool) bool {
	for field, value := range parent.Fields() {
		if key, ok := field.Tag.Lookup("env"); ok && !yield(prefix+key, value) {
			return false
		}
		if group, ok := field.Tag.Lookup("envPrefix"); ok && !visitFields(value, prefix+group, yield) {
			return false
		}
	}
	return true
}

func listKeys(target any) []string {
	var keys []string
	for key := range ListFields(target) {
		keys = append(keys, key)
	}
	return keys
}
