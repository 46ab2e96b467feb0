package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/terminal"
)

// maxListedLocations is the number of a group's other locations that its message lists.
const maxListedLocations = 3

// group is the findings of one cause. Finding is the first of the most severe ones.
type group struct {
	Finding
	others []Finding
}

// groupByCause returns a group for each cause among the sorted findings: the errors, and then the warnings.
func groupByCause(findings []Finding) []*group {
	type causeKey struct{ rule, cause string }
	groupsByCause := map[causeKey]*group{}
	var groups []*group
	for _, f := range slices.SortedStableFunc(slices.Values(findings), compareSeverities) {
		key := causeKey{f.Rule, f.Cause}
		if known := groupsByCause[key]; known != nil && f.Cause != "" {
			known.others = append(known.others, f)
			continue
		}
		groupsByCause[key] = &group{Finding: f}
		groups = append(groups, groupsByCause[key])
	}
	return groups
}

func compareSeverities(a, b Finding) int {
	switch a.Severity {
	case b.Severity:
		return 0
	case rule.Error:
		return -1
	default:
		return 1
	}
}

// formatMessage returns the message of g with its other locations, which precede the rule's ID.
// getPath converts a file's absolute path to the form that is shown.
func (r *report) formatMessage(g *group, getPath func(string) string) string {
	if len(g.others) == 0 {
		return g.Message
	}
	var locations []string
	for _, other := range g.others {
		locations = append(locations, fmt.Sprintf("%s:%d", getPath(other.File), other.Line))
	}
	if locations = slices.Compact(locations); len(locations) > maxListedLocations {
		locations = append(locations[:maxListedLocations], "...")
	}
	noun := ""
	if index := slices.IndexFunc(r.Rules, func(known *rule.Rule) bool { return known.ID == g.Rule }); index >= 0 {
		noun = r.Rules[index].LocationNoun
	}
	id := " (" + g.Rule + ")"
	return fmt.Sprintf("%s; and %s: %s%s", strings.TrimSuffix(g.Message, id),
		terminal.FormatCount(len(g.others), "more "+cmp.Or(noun, "location")), strings.Join(locations, ", "), id)
}

// computeCauseIDs returns an opaque ID for the cause of each of findings, which have the given fingerprints.
func computeCauseIDs(findings []Finding, fingerprints []string) []string {
	ids := make([]string, len(findings))
	for i, f := range findings {
		ids[i] = hashToHex(8, fmt.Appendf(nil, "%q %q", f.Rule, cmp.Or(f.Cause, fingerprints[i])))
	}
	return ids
}
