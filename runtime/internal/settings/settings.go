// Package settings reads RESILIENCE__ variables into structs and gathers every
// problem with them into one error.
//
// A struct names its variables with `env` and `envPrefix` tags. Durations are
// written in whole milliseconds.
package settings

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
)

const (
	// Prefix starts the name of every variable.
	Prefix = "RESILIENCE__"
	// Tasks is the section that is reserved for the task queue.
	Tasks = "TASKS"

	separator = "__"
)

// Reader hands out the sections of its sources and remembers their problems.
type Reader struct {
	unread map[string]string
	// unprefixedNames are the variables of files that do not start with Prefix, in upper case.
	unprefixedNames []string
	fileProblems    []string
	problems        map[string]string
}

// Open reads the sources that opts add, or the process environment if they add none.
func Open[Option ~func(*Sources)](opts []Option) *Reader { return NewReader(Collect(opts)) }

// NewReader reads the variables of sources that start with [Prefix].
func NewReader(sources Sources) *Reader {
	r := &Reader{unread: map[string]string{}, problems: map[string]string{}}
	for _, source := range sources {
		variables := source.Variables
		if source.file != nil {
			var err error
			if variables, err = source.file.parseVariables(); err != nil {
				r.fileProblems = append(r.fileProblems, fmt.Sprintf("file %q: %v", source.file.path, err))
			}
		}
		for name, value := range variables {
			// Editors leave byte order marks and carriage returns in .env files.
			name = strings.TrimSpace(strings.TrimPrefix(name, "\ufeff"))
			// A name in the wrong case is kept, to be reported and not passed over.
			if upper := strings.ToUpper(name); strings.HasPrefix(upper, Prefix) {
				r.unread[name] = strings.TrimSpace(value)
			} else if source.file != nil {
				r.unprefixedNames = append(r.unprefixedNames, upper)
			}
		}
	}
	return r
}

// Section is the variables under RESILIENCE__<NAME>__. Its methods take keys,
// which are variable names without that prefix.
type Section struct {
	reader  *Reader
	prefix  string
	written map[string]bool
}

// Read sets the fields of the struct that into points to from the section
// called name, and leaves the other fields as they are. It reports the
// section's malformed values and unknown keys.
func (r *Reader) Read(name string, into any) Section {
	s := Section{reader: r, prefix: Prefix + name + separator, written: map[string]bool{}}
	keys := listKeys(into)
	for variable, value := range r.takeVariables(s.prefix) {
		key := strings.TrimPrefix(variable, s.prefix)
		if !slices.Contains(keys, key) {
			r.reportProblem(variable, describeUnknownKey(key, keys))
			continue
		}
		s.written[key] = true
		if err := parseVariable(into, key, value); err != nil {
			r.reportProblem(variable, err.Error())
		}
	}
	return s
}

// parseVariable takes one variable at a time, as env names fields in its errors, not variables.
func parseVariable(into any, key, value string) error {
	if value == "" {
		return errors.New("is empty; give it a value or remove it")
	}
	err := env.ParseWithOptions(into, env.Options{
		Environment: map[string]string{key: value},
		FuncMap:     map[reflect.Type]env.ParserFunc{reflect.TypeFor[time.Duration](): parseMilliseconds},
	})
	malformed, ok := errors.AsType[env.ParseError](err)
	switch {
	case !ok:
		return err
	case reflect.PointerTo(malformed.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return malformed.Err
	case errors.Is(malformed.Err, strconv.ErrRange):
		return fmt.Errorf("%.40q is out of range", value)
	case malformed.Type == reflect.TypeFor[time.Duration]():
		return fmt.Errorf("%.40q is not a whole number of milliseconds", value)
	case malformed.Type.Kind() == reflect.Int:
		return fmt.Errorf("%.40q is not a whole number", value)
	case malformed.Type.Kind() == reflect.Float64:
		return fmt.Errorf("%.40q is not a number such as 0.5", value)
	}
	return fmt.Errorf("%.40q is not a valid %s", value, malformed.Type)
}

func parseMilliseconds(text string) (any, error) {
	const bits = 44 // the most milliseconds that cannot overflow a Duration
	n, err := strconv.ParseInt(text, 10, bits)
	return time.Duration(n) * time.Millisecond, err
}

// describeUnknownKey lists the keys in the group (CB__, RETRY__) of key, or all if there is no such group.
func describeUnknownKey(key string, keys []string) string {
	group, _, _ := strings.Cut(key, separator)
	if same := slices.DeleteFunc(slices.Clone(keys), func(k string) bool { return !strings.HasPrefix(k, group+separator) }); len(same) > 0 {
		keys = same
	}
	return "unknown key; expected one of " + strings.Join(keys, ", ")
}

func (r *Reader) takeVariables(prefix string) map[string]string {
	taken := map[string]string{}
	for name, value := range r.unread {
		if strings.HasPrefix(strings.ToUpper(name), prefix) {
			taken[name] = value
			delete(r.unread, name)
		}
	}
	return taken
}

// reportProblem keeps only a variable's first problem, since later ones follow from it.
func (r *Reader) reportProblem(variable, problem string) {
	if variable != strings.ToUpper(variable) {
		problem = "must be written in upper case"
	}
	r.problems[variable] = cmp.Or(r.problems[variable], problem)
}

// Err lists every problem by variable name, or is nil.
func (r *Reader) Err() error {
	if len(r.problems) == 0 && len(r.fileProblems) == 0 {
		return nil
	}
	text := strings.Join(append([]string{"invalid settings:"}, r.fileProblems...), "\n  ")
	for _, name := range slices.Sorted(maps.Keys(r.problems)) {
		text += "\n  " + name + ": " + r.problems[name]
	}
	return errors.New(text)
}

// Wrote reports whether the section has a variable for key.
func (s Section) Wrote(key string) bool { return s.written[key] }

// Valid reports whether no problem is known with key.
func (s Section) Valid(key string) bool { return s.reader.problems[s.prefix+key] == "" }

// Report records a problem with key. An empty problem is none.
func (s Section) Report(key, problem string) {
	if problem != "" {
		s.reader.reportProblem(s.prefix+key, problem)
	}
}

// Between describes how value lies outside [low, high], or returns "".
func Between[N int | float64 | time.Duration](value, low, high N) string {
	switch {
	case value >= low && value <= high:
		return ""
	case value > high:
		return fmt.Sprintf("is %s, must be at most %s", Format(value), Format(high))
	}
	return fmt.Sprintf("is %s, must be at least %s", Format(value), Format(low))
}

// Format writes a value as its variable would hold it.
func Format(value any) string {
	if d, ok := value.(time.Duration); ok {
		value = d.Milliseconds()
	}
	return fmt.Sprint(value)
}
