package term

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/catalog"
)

// Join returns the least upper bound of terms: the union of their alternatives. The join of none is Zero.
func Join(terms ...*Term) *Term {
	alternatives := collectDistinctAlternatives(terms)
	switch len(alternatives) {
	case 0:
		return Zero
	case 1:
		return alternatives[0]
	}
	return New(Term{Op: OpUnion, Args: truncate(alternatives, MaxAlternatives)})
}

func collectDistinctAlternatives(terms []*Term) []*Term {
	const linearSearchLimit = 32
	var distinct []*Term
	var byHash map[uint64][]*Term
	for _, t := range terms {
		for _, alternative := range t.Alternatives() {
			candidates := distinct
			if byHash != nil {
				candidates = byHash[alternative.Hash]
			}
			if slices.ContainsFunc(candidates, alternative.IsSameValue) {
				continue
			}
			distinct = append(distinct, alternative)
			if byHash != nil {
				byHash[alternative.Hash] = append(candidates, alternative)
			} else if len(distinct) > linearSearchLimit {
				byHash = map[uint64][]*Term{}
				for _, member := range distinct {
					byHash[member.Hash] = append(byHash[member.Hash], member)
				}
			}
		}
	}
	return distinct
}

// NewList returns a slice, array or map with items as its elements. Nested lists are flattened.
func NewList(items []*Term) *Term {
	var flattened []*Term
	for _, item := range items {
		switch item.Op {
		case OpList:
			flattened = append(flattened, item.Args...)
		case OpZero:
		default:
			flattened = append(flattened, item)
		}
	}
	return New(Term{Op: OpList, Args: truncate(flattened, MaxItems)})
}

// truncate replaces the members past limit by one Truncated, except those that can lead to a finding.
func truncate(members []*Term, limit int) []*Term {
	if len(members) <= limit {
		return members
	}
	var retained []*Term
	var remainder *Term
	// Each level of a chain of wrappers adds the same error again, with another definition.
	isRepeatedError := func(member *Term) bool {
		return member.Op == OpError && slices.ContainsFunc(retained, func(other *Term) bool { return other.Site == member.Site && Equal(other, member) })
	}
	for i, member := range members {
		switch {
		case member.Op == OpUnknown && !member.IsTruncated():
			remainder = cmp.Or(remainder, Unknown)
		case i >= limit-1 && isRepeatedError(member):
		case member.Op != OpUnknown && (i < limit-1 || isEssential(member)):
			retained = append(retained, member)
		default:
			remainder = Truncated
		}
	}
	if remainder != nil {
		retained = append(retained, remainder)
	}
	return retained
}

// isEssential reports whether t is nil, is or holds a call target, or is the error of a policy or an outbound call.
func isEssential(t *Term) bool {
	isFailure := func(part *Term) bool { return part.Op == OpError || part.Op == OpApply }
	switch {
	case t.Op == OpZero, t.Op == OpFunc, t.Op == OpResult, t.Op == OpAlloc, t.Op == OpRef, isFailure(t):
		return true
	case t.Op == OpObject:
		hasMethods := t.Type != nil && t.Type.HasUserMethods
		return hasMethods || t.Contains(func(part *Term) bool { return part.Op == OpFunc })
	}
	return t.Spec().Is(catalog.WrapsError) && t.Contains(isFailure)
}

// MapAlternatives returns the join of transform over the alternatives of t.
func (t *Term) MapAlternatives(transform func(*Term) *Term) *Term {
	if t.Op != OpUnion {
		return transform(t)
	}
	return Join(Map(t.Args, transform)...)
}

// SelectElement returns any one element of the slice or map t.
func (t *Term) SelectElement() *Term {
	return t.MapAlternatives(func(alternative *Term) *Term {
		if alternative.Op == OpList {
			return Join(alternative.Args...)
		}
		return alternative
	})
}
