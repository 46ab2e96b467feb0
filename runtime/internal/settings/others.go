package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Skip passes over a section that something else reads.
func (r *Reader) Skip(name string) { r.takeVariables(Prefix + name + separator) }

// RejectUnread reports every variable outside the sections read or skipped so far.
func (r *Reader) RejectUnread(problem string) {
	for name := range r.takeVariables(Prefix) {
		r.reportProblem(name, problem)
	}
}

// RejectMisspelled is RejectUnread for a reader that does not know all sections. It reports only the variables
// that have no key of the struct that target points to, or whose section is one edit away from one of sections.
func (r *Reader) RejectMisspelled(target any, sections []string) {
	keys := listKeys(target)
	for name := range r.takeVariables(Prefix) {
		section, key, _ := strings.Cut(strings.TrimPrefix(name, Prefix), separator)
		index := slices.IndexFunc(sections, func(known string) bool { return isOneEditApart(section, known) })
		switch {
		case index >= 0:
			r.reportProblem(name, fmt.Sprintf("unknown system; did you mean %s?", sections[index]))
		case !slices.Contains(keys, key):
			r.reportProblem(name, describeUnknownKey(key, keys))
		}
	}
}

// RejectMissingPrefix reports the variables of files that end in a key of the struct that target points to but
// do not start with [Prefix], as after a misspelled or missing top-level key. Other variables belong to the service.
func (r *Reader) RejectMissingPrefix(target any) {
	keys := listKeys(target)
	for _, name := range r.unprefixedNames {
		if slices.ContainsFunc(keys, func(key string) bool { return strings.HasSuffix(name, key) }) {
			r.reportProblem(name, "must start with "+Prefix+"; in YAML, put it under the top-level key resilience")
		}
	}
}

// minTypoLength keeps short names apart: SMS and SES are different systems.
const minTypoLength = 4

// isOneEditApart reports whether one insertion, deletion, substitution or transposition turns a into b.
func isOneEditApart(a, b string) bool {
	if max(len(a), len(b)) < minTypoLength {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isTransposition := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return max(len(a), len(b)) == 1 || isTransposition
}
