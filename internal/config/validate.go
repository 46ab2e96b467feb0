package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxErrorCount limits the output for a file that is not a settings file.
const maxErrorCount = 10

// requiredKeys lists the mandatory keys of each mapping type.
var requiredKeys = map[reflect.Type][]string{
	reflect.TypeFor[Severity](): {"rule", "level"},
	reflect.TypeFor[System]():   {"name", "packages"},
	reflect.TypeFor[Policy]():   {"func", "provides"},
}

// validator walks the YAML tree in parallel with the Settings type, so that each error has a line number.
type validator struct {
	source string
	checks map[string]valueCheck
	// seen prevents cycles and exponential expansion through aliases.
	seen   map[visit]bool
	values []Value
	errs   []error
}

type visit struct {
	node *yaml.Node
	key  string
}

// validate returns the scalars below root, or an error with one line per invalid setting.
func validate(source string, root *yaml.Node, names []string) ([]Value, error) {
	v := validator{source: source, checks: newValueChecks(names), seen: map[visit]bool{}}
	v.validateValue(root, "", reflect.TypeFor[Settings]())
	return v.values, errors.Join(v.errs...)
}

func (v *validator) addError(node *yaml.Node, key, format string, args ...any) {
	if len(v.errs) >= maxErrorCount {
		return
	}
	location := Value{Key: key, File: v.source, Line: node.Line}.FormatLocation()
	v.errs = append(v.errs, fmt.Errorf("%s: %s", location, fmt.Sprintf(format, args...)))
}

// validateValue checks the node found under a dotted key, such as "systems.kind".
func (v *validator) validateValue(node *yaml.Node, key string, expected reflect.Type) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if isNull(node) || len(v.errs) >= maxErrorCount {
		return
	}
	if node.Kind == yaml.ScalarNode {
		v.values = append(v.values, Value{Key: key, Text: node.Value, File: v.source, Line: node.Line})
	}
	switch expected.Kind() {
	case reflect.Struct:
		v.validateMapping(node, key, expected)
		v.validateRequiredKeys(node, key, expected)
	case reflect.Slice:
		v.validateList(node, key, expected.Elem())
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			v.addError(node, key, "expected one value, found %s", describeNode(node))
		} else if err := v.checks[key](node.Value); err != nil {
			v.addError(node, key, "%v", err)
		}
	default:
		if node.Decode(new(bool)) != nil {
			v.addError(node, key, "expected true or false, found %s", describeNode(node))
		}
	}
}

func (v *validator) validateList(node *yaml.Node, key string, element reflect.Type) {
	if node.Kind != yaml.SequenceNode {
		v.addError(node, key, "expected a list, found %s; write [a, b], or start each item's line with \"- \"", describeNode(node))
		return
	}
	if !v.markVisited(node, key) {
		return
	}
	for _, item := range node.Content {
		if isNull(item) {
			v.addError(item, key, "the list has an empty item")
		}
		v.validateValue(item, key, element)
	}
}

func (v *validator) validateMapping(node *yaml.Node, key string, expected reflect.Type) {
	keys := listKeys(expected)
	if node.Kind != yaml.MappingNode {
		v.addError(node, key, "expected \"key: value\" pairs (%s), found %s", strings.Join(keys, ", "), describeNode(node))
		return
	}
	if !v.markVisited(node, key) {
		return
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		name, value := pair[0], pair[1]
		field := slices.Index(keys, name.Value)
		first, repeated := lines[name.Value]
		switch {
		case len(v.errs) >= maxErrorCount:
			return
		case repeated:
			v.addError(name, key, "key %s is already set on line %d; merge the two", quoteTruncated(name.Value), first)
		case name.ShortTag() == "!!merge":
			v.validateMergeKey(value, key, expected)
		case field < 0:
			v.addError(name, key, "%s", describeUnknownKey(name.Value, key, keys))
		default:
			v.validateValue(value, strings.TrimPrefix(key+"."+name.Value, "."), expected.Field(field).Type)
		}
		lines[name.Value] = name.Line
	}
}

// validateMergeKey checks the value of a "<<" key: a mapping or a list of them.
func (v *validator) validateMergeKey(node *yaml.Node, key string, expected reflect.Type) {
	parts := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		parts = node.Content
	}
	for _, part := range parts {
		if part.Kind == yaml.AliasNode {
			part = part.Alias
		}
		v.validateMapping(part, key, expected)
	}
}

// validateRequiredKeys runs only if there are no other errors, because a misspelled key is also a missing key.
func (v *validator) validateRequiredKeys(node *yaml.Node, key string, expected reflect.Type) {
	if len(v.errs) > 0 || requiredKeys[expected] == nil || !v.markVisited(node, key+" complete") {
		return
	}
	var fields map[string]yaml.Node
	if err := node.Decode(&fields); err != nil {
		v.addError(node, key, "%v", err)
		return
	}
	for _, name := range requiredKeys[expected] {
		if field, ok := fields[name]; !ok || isNull(&field) || field.Kind == yaml.SequenceNode && len(field.Content) == 0 {
			v.addError(node, key, "%q is missing or empty", name)
		}
	}
}

func (v *validator) markVisited(node *yaml.Node, key string) bool {
	seen := v.seen[visit{node, key}]
	v.seen[visit{node, key}] = true
	return !seen
}

// describeUnknownKey returns the error message for the key name. It detects a nested key that lacks its
// indentation.
func describeUnknownKey(name, section string, keys []string) string {
	if section == "" {
		for field := range reflect.TypeFor[Settings]().Fields() {
			inner := field.Type
			if inner.Kind() == reflect.Slice {
				inner = inner.Elem()
			}
			if field.IsExported() && inner.Kind() == reflect.Struct && slices.Contains(listKeys(inner), name) {
				return fmt.Sprintf("key %q belongs under %q; indent it there", name, field.Tag.Get("yaml"))
			}
		}
	}
	return newUnknownValueError("key", name, keys).Error()
}

// listKeys lists a struct's YAML keys in the order of its fields, of which the unexported ones must come last.
func listKeys(t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		if field.IsExported() {
			keys = append(keys, field.Tag.Get("yaml"))
		}
	}
	return keys
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func describeNode(node *yaml.Node) string {
	switch node.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return `"key: value" pairs`
	}
	return quoteTruncated(node.Value)
}
