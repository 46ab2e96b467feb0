// Package catalog models the symbols of known libraries. It is data:
// supporting one more library takes rows here and no change elsewhere.
package catalog

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// Library models one package, under each import path that it has had.
type Library struct {
	// Paths may be patterns of path.Match. A literal path takes precedence, and then the first pattern.
	Paths []string
	// DefaultEffects are the effects of the functions that no SymbolSpec names.
	DefaultEffects EffectSet
	// Policy is the default for SymbolSpec.Policy.
	Policy  PolicyKind
	Symbols []SymbolSpec
}

// SymbolSpec models one or more symbols of a library: one row of the catalog.
type SymbolSpec struct {
	// Names lists, space-separated, "Symbol" and "Type.Member". "*" stands for any type, or any member.
	Names string
	Kind  SymbolKind
	// Policy is the kind of policy that the symbol is, configures or executes.
	Policy PolicyKind
	// Args gives each argument's role, the receiver first. A field's role is Args[0].
	Args []Role
	// Presets are the settings that the symbol implies: defaults, or fixed values.
	Presets []Preset
	Effects EffectSet
	Traits  Trait
}

// Preset is a setting that takes no argument.
type Preset struct {
	Role   Role
	Number float64
	Text   string
}

// Role returns the role of argument i.
func (r *SymbolSpec) Role(i int) Role {
	if i < len(r.Args) {
		return r.Args[i]
	}
	return NoRole
}

// Index returns the index of the first argument with role, or -1.
func (r *SymbolSpec) Index(role Role) int { return slices.Index(r.Args, role) }

// Has reports whether r is non-nil and has any of traits.
func (r *SymbolSpec) Has(traits Trait) bool { return r != nil && r.Traits&traits != 0 }

// Is reports whether r is non-nil and of the given kind.
func (r *SymbolSpec) Is(kind SymbolKind) bool { return r != nil && r.Kind == kind }

// Libraries returns the whole catalog.
func Libraries() []Library {
	return slices.Concat(breakers, failsafe, retries, limiters, runtime, clients, restClients, rpcClients, sdkOptions, servers, standard, storage)
}

// The keys of the specs that the analysis selects by a function's signature.
const (
	// Chained is an unlisted method that returns its own receiver, to chain calls.
	Chained = "chained"
	// Doer is any Do(*http.Request) method.
	Doer = "net/http.Client.Do"
)

type index struct {
	rows           map[string]*SymbolSpec
	defaultEffects map[string]EffectSet
	patterns       []string
}

var indexed = sync.OnceValue(func() index {
	all := index{rows: map[string]*SymbolSpec{}, defaultEffects: map[string]EffectSet{}}
	all.rows[Chained] = &SymbolSpec{Args: roles(NestedOptions), Traits: MutatesReceiver}
	maps.Copy(all.rows, sdkSpecs())
	for _, library := range Libraries() {
		for _, path := range library.Paths {
			if strings.Contains(path, "*") {
				all.patterns = append(all.patterns, path)
			}
			all.defaultEffects[path] |= library.DefaultEffects
			for _, row := range library.Symbols {
				if row.Policy == 0 {
					row.Policy = library.Policy
				}
				for name := range strings.FieldsSeq(row.Names) {
					all.rows[path+"."+name] = &row
				}
			}
		}
	}
	return all
})

// Lookup returns a symbol's spec, or nil, and the key under which LookupKey finds it again.
// owner is the name of the receiver or struct type, or empty.
func Lookup(path, owner, name string) (*SymbolSpec, string) {
	if path = findLibraryPath(path); path == "" {
		return nil, ""
	}
	keys := []string{path + "." + name}
	if owner != "" {
		keys = []string{path + "." + owner + "." + name, path + ".*." + name, path + "." + owner + ".*"}
	}
	for _, key := range keys {
		if row := LookupKey(key); row != nil {
			return row, key
		}
	}
	return nil, ""
}

// LookupKey returns the spec stored under key, or nil.
func LookupKey(key string) *SymbolSpec { return indexed().rows[key] }

// HasLibrary reports whether the catalog has a Library for the import path.
func HasLibrary(path string) bool { return findLibraryPath(path) != "" }

// findLibraryPath returns the element of a Library's Paths that matches importPath, or "".
func findLibraryPath(importPath string) string {
	all := indexed()
	if _, ok := all.defaultEffects[importPath]; ok {
		return importPath
	}
	for _, pattern := range all.patterns {
		// The prefix rejects almost every path, at a fraction of the cost of a match.
		if prefix, _, _ := strings.Cut(pattern, "*"); strings.HasPrefix(importPath, prefix) {
			if matches, _ := path.Match(pattern, importPath); matches {
				return pattern
			}
		}
	}
	return ""
}

// LookupPackageEffects returns the effects of the unlisted functions of the package at path, or zero if they are unknown.
func LookupPackageEffects(path string) EffectSet {
	if effects := indexed().defaultEffects[findLibraryPath(path)]; effects != 0 {
		return effects
	}
	for ; ; path = path[:strings.LastIndexByte(path, '/')] {
		if effects, ok := packagePrefixEffects[path]; ok {
			return effects
		}
		if !strings.Contains(path, "/") {
			return 0
		}
	}
}

func paths(list string) []string { return strings.Fields(list) }

func roles(list ...Role) []Role { return list }

func presets(list ...Preset) []Preset { return list }

func preset(role Role, number float64) Preset { return Preset{Role: role, Number: number} }

// unknownPreset sets role to a value that the code does not show.
func unknownPreset(role Role) Preset { return Preset{Role: role, Text: "unknown"} }
