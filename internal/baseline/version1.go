package baseline

import (
	"slices"
	"strings"
)

const (
	externalCallRule = "R-RES-WHERE-1"
	internalCallRule = "R-RES-WHERE-2"
	deadlineRule     = "R-RES-TO-X1"
)

// matchVersion1 matches the findings that had another rule or position when format version 1 was written.
func (m *matcher) matchVersion1() {
	if !slices.ContainsFunc(m.entries, func(candidate entry) bool { return candidate.IsVersion1 }) {
		return
	}
	// An unprotected call changes its rule with the kind that is inferred for its system.
	m.matchByKey(func(id Identity) Identity { id.Rule = mergeCallRules(id.Rule); return removeCode(id) },
		func(candidate *entry, _ *Finding) bool { return candidate.IsVersion1 })
	m.matchByKey(func(id Identity) Identity { id.At = ""; return removeCode(id) }, m.isReportedAtOtherSubject)
	m.matchGeneratedWrappers()
}

func mergeCallRules(ruleID string) string {
	if ruleID == internalCallRule {
		return externalCallRule
	}
	return ruleID
}

// isReportedAtOtherSubject reports whether the subject of candidate is unchanged, so that its finding is now
// reported elsewhere in the declaration. A finding about a call is always at that call.
func (m *matcher) isReportedAtOtherSubject(candidate *entry, finding *Finding) bool {
	isAboutCall := mergeCallRules(candidate.Rule) == externalCallRule || candidate.Rule == deadlineRule
	if !candidate.IsVersion1 || isAboutCall {
		return false
	}
	source := m.sources.loadFile(candidate.File, finding.File)
	return source != nil && source.subjects[Identity{In: candidate.In, At: candidate.At, Code: candidate.Code}]
}

// matchGeneratedWrappers lets an entry in a method of a generated file accept all calls of that method. The
// file counted as hand-written, so the one finding in it stood for all its callers.
func (m *matcher) matchGeneratedWrappers() {
	type methodKey struct{ ruleID, method string }
	candidatesByMethod := map[methodKey][]int{}
	for index, candidate := range m.entries {
		if key := (methodKey{mergeCallRules(candidate.Rule), getLastName(candidate.In) + "()"}); candidate.IsVersion1 && !m.isUsed[index] {
			candidatesByMethod[key] = append(candidatesByMethod[key], index)
		}
	}
	m.pending = slices.DeleteFunc(m.pending, func(index int) bool {
		id := m.identities[index]
		for _, entryIndex := range candidatesByMethod[methodKey{mergeCallRules(id.Rule), getLastName(id.At)}] {
			if source := m.sources.loadFile(m.entries[entryIndex].File, m.findings[index].File); source != nil && source.isGenerated {
				if !m.isUsed[entryIndex] {
					m.sharedEntries = append(m.sharedEntries, m.entries[entryIndex])
				}
				m.isUsed[entryIndex], m.verdicts[index].HasEntry = true, true
			}
		}
		return m.verdicts[index].HasEntry
	})
}

func getLastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
