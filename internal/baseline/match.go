package baseline

import (
	"path"
	"slices"
)

// maxCandidateCount bounds the entries with one key whose extents are compared with that of a finding.
const maxCandidateCount = 16

// matcher pairs findings with entries, in passes from the most to the least specific key.
type matcher struct {
	entries    []entry
	isUsed     []bool
	findings   []Finding
	identities []Identity
	verdicts   []Verdict
	// pending holds the indexes of the findings without an entry, in the order of their positions.
	pending []int
	sources *sourceCache
	// sharedEntries are the used entries that may also accept findings outside this run.
	sharedEntries []entry
}

func matchEntries(entries []entry, findings []Finding, readFile ReadFileFunc) *matcher {
	m := &matcher{
		entries: entries, isUsed: make([]bool, len(entries)),
		findings: findings, identities: ComputeIdentities(findings, readFile), verdicts: make([]Verdict, len(findings)),
		pending: sortIndexes(findings), sources: newSourceCache(readFile),
	}
	// Exact matches consume their entries first, so that among similar findings the new one is reported.
	m.matchByKey(func(id Identity) Identity { return id }, nil)
	m.matchByKey(removeCode, nil)

	// Declarations are unique in a package. Beyond it, the file's name or the subject's code must also be equal.
	m.matchByKey(func(id Identity) Identity { id.File = path.Dir(id.File); return id }, m.hasMoved)
	m.matchByKey(func(id Identity) Identity { id.File = path.Dir(id.File); return removeCode(id) }, m.hasMoved)
	m.matchByKey(func(id Identity) Identity { id.File = ""; return id }, m.hasMoved)
	m.matchByKey(func(id Identity) Identity { id.File = path.Base(id.File); return removeCode(id) }, m.hasMoved)

	m.matchVersion1()
	return m
}

// removeCode returns the identity that is stable under edits to the subject's arguments.
func removeCode(id Identity) Identity {
	id.Code = ""
	return id
}

// entryPredicate reports whether candidate may accept the finding.
type entryPredicate func(candidate *entry, finding *Finding) bool

// matchByKey gives each pending finding an unused entry that has the same key and satisfies isEligible, which may be nil.
func (m *matcher) matchByKey(getKey func(Identity) Identity, isEligible entryPredicate) {
	if len(m.pending) == 0 {
		return
	}
	candidatesByKey := map[Identity][]int{}
	for index, candidate := range m.entries {
		if key := getKey(candidate.Identity); !m.isUsed[index] {
			candidatesByKey[key] = append(candidatesByKey[key], index)
		}
	}
	// A finding that got worse takes an entry last, so that it does not take that of an unchanged one.
	for _, allowsRegression := range []bool{false, true} {
		m.pending = slices.DeleteFunc(m.pending, func(index int) bool {
			key, finding := getKey(m.identities[index]), &m.findings[index]
			candidates, comparedCount := candidatesByKey[key], 0
			for i, entryIndex := range candidates {
				if isEligible != nil && !isEligible(&m.entries[entryIndex], finding) {
					continue
				}
				regression := finding.Extent.DescribeRegression(m.entries[entryIndex].Extent)
				if regression == "" || allowsRegression {
					m.isUsed[entryIndex], m.verdicts[index] = true, Verdict{HasEntry: true, Regression: regression}
					copy(candidates[1:], candidates[:i])
					candidatesByKey[key] = candidates[1:]
					return true
				}
				if comparedCount++; comparedCount == maxCandidateCount {
					break
				}
			}
			return false
		})
	}
}

// hasMoved reports whether the declaration of candidate was in the finding's module, and is no longer in its file.
func (m *matcher) hasMoved(candidate *entry, finding *Finding) bool {
	source := m.sources.loadFile(candidate.File, finding.File)
	return source != nil && (source.isMissing || candidate.In != "" && !source.declarations[candidate.In])
}

func (m *matcher) listUnusedEntries() (unused []entry) {
	for index, candidate := range m.entries {
		if !m.isUsed[index] {
			unused = append(unused, candidate)
		}
	}
	return unused
}
