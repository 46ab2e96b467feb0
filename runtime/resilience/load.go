package resilience

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/runtime/internal/settings"
)

const defaultsSection = "DEFAULTS"

// A LoadOption changes where [Load] reads from.
type LoadOption func(*settings.Sources)

// FromMap reads variables from values instead of the process environment.
// Among several sources, a later one overrides an earlier one.
func FromMap(values map[string]string) LoadOption {
	return func(s *settings.Sources) { *s = append(*s, settings.Source{Variables: values}) }
}

// FromEnvironment reads the process environment, which is the default. Give it
// after [FromMap] or [FromFile] to let the environment override a file.
func FromEnvironment() LoadOption {
	return func(s *settings.Sources) { *s = append(*s, settings.ReadEnvironment()) }
}

// FromFile reads variables from a .env or YAML file instead of the process
// environment. In YAML, nested keys form the name: resilience, sber, cb and mode
// are RESILIENCE__SBER__CB__MODE. The file may hold other variables too.
func FromFile(path string) LoadOption {
	return func(s *settings.Sources) { *s = append(*s, settings.ReadFile(path)) }
}

// WatchFile is [FromFile], and until ctx ends also applies each edit of the file,
// through [Policy.Update], to every policy and group made from the loaded Configs.
// An edit takes effect within 2 s. An invalid one is logged and reported to
// [Hooks].SettingsUpdated, and the previous settings stay in effect.
func WatchFile(ctx context.Context, path string) LoadOption {
	return func(s *settings.Sources) {
		source := settings.ReadFile(path)
		source.WatchContext = ctx
		*s = append(*s, source)
	}
}

// Load fills T, a struct with one exported [Config] field per system. A field
// OrderService takes the built-in defaults, then RESILIENCE__DEFAULTS__*, then
// RESILIENCE__ORDER_SERVICE__*. A field tagged `resilience:"internal"` has no
// bulkhead unless its own variables set one.
//
// The error lists, by name, every variable that is malformed, out of range, in
// conflict with another, or of an unknown system or key. RESILIENCE__TASKS__*
// is left to the task queue, and the systems of a library to [RegisterLibrary].
func Load[T any](opts ...LoadOption) (T, error) {
	var systems T
	fields, err := listSystemFields(reflect.TypeFor[T]())
	if err != nil {
		return systems, err
	}
	sources := settings.Collect(opts)
	loadConfigs := func(sources settings.Sources) ([]Config, error) {
		return readConfigs(sources, fields, libraries.isRegistered(reflect.TypeFor[T]()))
	}
	configs, err := loadConfigs(sources)
	if err != nil {
		return systems, err
	}
	for index, cfg := range startWatcher(sources, configs, loadConfigs) {
		reflect.ValueOf(&systems).Elem().Field(index).Set(reflect.ValueOf(cfg))
	}
	return systems, nil
}

// readConfigs returns one Config for each of fields.
func readConfigs(sources settings.Sources, fields []systemField, isLibrary bool) ([]Config, error) {
	reader := settings.NewReader(sources)
	reader.Skip(settings.Tasks)
	// Systems inherit the values from before any shrinking: their total may be longer.
	inherited := defaults
	shared := reader.Read(defaultsSection, &inherited)
	resolveSection(inherited, shared)

	var configs []Config
	sections := []string{defaultsSection}
	for _, field := range fields {
		cfg := inherited
		section := reader.Read(field.section, &cfg)
		cfg = resolveSection(cfg, section)
		cfg.system, cfg.isInternal = strings.ToLower(field.section), field.isInternal
		if field.isInternal && !section.Wrote(keyMaxConcurrent) && !section.Wrote(keyQueueLimit) {
			cfg.Bulkhead = BulkheadConfig{}
		}
		cfg.isOpenPeriodSet = shared.Wrote(keyOpenPeriod) || section.Wrote(keyOpenPeriod)
		configs, sections = append(configs, cfg), append(sections, field.section)
	}
	for _, section := range libraries.listSections() {
		reader.Skip(section)
	}
	if isLibrary {
		reader.RejectMisspelled(new(Config), sections)
	} else {
		reader.RejectUnread("unknown system; expected " + settings.Prefix + "<SYSTEM>__<KEY> with one of " + strings.Join(sections, ", "))
	}
	reader.RejectMissingPrefix(new(Config))
	if err := reader.Err(); err != nil {
		return nil, fmt.Errorf("resilience: %w", err)
	}
	return configs, nil
}

// resolveSection shrinks inherited timeouts to fit, and reports the problems that the
// section's own variables cause.
func resolveSection(cfg Config, section settings.Section) Config {
	for _, v := range cfg.checkRanges(minTimeout) {
		if section.Wrote(v.key) {
			section.Report(v.key, v.problem)
		}
	}
	if !section.Wrote(keyRead) && section.Valid(keyTotal) {
		cfg.Timeout.Read = min(cfg.Timeout.Read, cfg.Timeout.Total-shrinkStep)
	}
	if !section.Wrote(keyConnect) {
		cfg.Timeout.Connect = min(cfg.Timeout.Connect, min(cfg.Timeout.Read, cfg.Timeout.Total)-shrinkStep)
	}
	// A value that is wrong by itself says nothing about its neighbours.
	conflicts := slices.DeleteFunc(cfg.findConflicts(), func(v violation) bool {
		return !section.Valid(v.key) || !section.Valid(v.other)
	})
	for _, v := range conflicts {
		for _, key := range []string{v.key, v.other} {
			if section.Wrote(key) {
				section.Report(key, v.problem)
			}
		}
	}
	return cfg
}

type systemField struct {
	section    string
	isInternal bool
}

func listSystemFields(t reflect.Type) ([]systemField, error) {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || t == reflect.TypeFor[Config]() {
		return nil, fmt.Errorf("resilience: Load needs a struct with one Config field per system, not %s", t)
	}
	var (
		fields   []systemField
		problems []error
	)
	for field := range t.Fields() {
		section, tag := buildSectionName(field.Name), field.Tag.Get("resilience")
		var problem string
		switch {
		case field.Type != reflect.TypeFor[Config]() || !field.IsExported() || field.Anonymous:
			problem = "must be a named, exported field of type resilience.Config"
		case section == defaultsSection || section == settings.Tasks:
			problem = "has a reserved name; rename it"
		case tag != "" && tag != "internal":
			problem = fmt.Sprintf(`has the unknown tag %q; only "internal" is known`, tag)
		case slices.ContainsFunc(fields, func(f systemField) bool { return f.section == section }):
			problem = "would share " + settings.Prefix + section + "__* with another field"
		}
		if problem != "" {
			problems = append(problems, fmt.Errorf("resilience: field %s %s", field.Name, problem))
		}
		fields = append(fields, systemField{section, tag == "internal"})
	}
	return fields, errors.Join(problems...)
}

var (
	afterWord    = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	afterAcronym = regexp.MustCompile(`(\p{Lu}{2})(\p{Lu}\p{Ll}{2})`)
)

// buildSectionName turns OrderService into ORDER_SERVICE and SMSGateway into
// SMS_GATEWAY, and leaves OAuth and URLs in one piece.
func buildSectionName(field string) string {
	name := afterAcronym.ReplaceAllString(afterWord.ReplaceAllString(field, "${1}_$2"), "${1}_$2")
	return strings.Join(strings.FieldsFunc(strings.ToUpper(name), func(r rune) bool { return r == '_' }), "_")
}
