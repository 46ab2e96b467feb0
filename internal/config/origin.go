package config

import (
	"fmt"
	"iter"
	"slices"
)

// Value is one scalar of the settings, with its position.
type Value struct {
	// Key is dotted, such as "systems.packages".
	Key, Text string
	File      string
	// Line is 0 in settings that a driver has parsed.
	Line int
}

// FormatLocation returns the prefix of a message about v.
func (v Value) FormatLocation() string {
	if v.Key == "" {
		return v.formatPosition()
	}
	return v.formatPosition() + ": " + v.Key
}

func (v Value) formatPosition() string {
	if v.Line == 0 {
		return v.File
	}
	return fmt.Sprintf("%s:%d", v.File, v.Line)
}

// WalkChain yields s, and then the settings of each file that it extends, the nearest first.
func (s *Settings) WalkChain() iter.Seq[*Settings] {
	return func(yield func(*Settings) bool) {
		for current := s; current != nil && yield(current); {
			current = current.base
		}
	}
}

// GetPath returns the path of the file that s was read from, or "".
func (s *Settings) GetPath() string { return s.path }

// ListValues lists the values that s sets itself, without those that it inherits.
func (s *Settings) ListValues() []Value { return s.values }

func (s *Settings) hasKey(key string) bool {
	return slices.ContainsFunc(s.values, func(v Value) bool { return v.Key == key })
}

// findValue returns the first value with key and text in s or in a file that it extends.
func (s *Settings) findValue(key, text string) Value {
	for settings := range s.WalkChain() {
		if index := slices.IndexFunc(settings.values, func(v Value) bool { return v.Key == key && v.Text == text }); index >= 0 {
			return settings.values[index]
		}
	}
	return Value{Key: key, Text: text, File: s.path}
}
