package cfgliterals

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/provenance"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// selectLiterals returns the settings of construction for whose role isSelected is true, in source order.
func selectLiterals(pass *rule.Pass, construction []provenance.Setting, isSelected func(catalog.Role) bool) []provenance.Setting {
	literals := slices.DeleteFunc(slices.Clone(construction), func(setting provenance.Setting) bool { return !isSelected(setting.Role) })
	slices.SortFunc(literals, func(a, b provenance.Setting) int {
		return cmp.Or(pass.ComparePositions(a.Pos, b.Pos), cmp.Compare(a.Name, b.Name))
	})
	return literals
}

// reportLiterals reports the hard-coded settings of one construction as one finding, at the first of literals.
func reportLiterals(pass *rule.Pass, owner string, literals []provenance.Setting) {
	var names []string
	for _, setting := range literals {
		if !slices.Contains(names, setting.Name) {
			names = append(names, setting.Name)
		}
	}
	verb, pronoun := "is", "it"
	if len(names) > 1 {
		verb, pronoun = "are", "them"
	}
	extent := &rule.Extent{Measures: map[string]float64{"hard-coded settings": float64(len(names))}}
	pass.WithExtent(extent).Reportf(literals[0].Range, "the %s's %s %s hard-coded, so tuning %s in an incident requires a release; read %s from configuration",
		owner, rule.JoinWords(names, "and"), verb, pronoun, pronoun)
}
