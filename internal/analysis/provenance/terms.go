package provenance

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/term"
)

// findVariable returns the first parameter, package-level variable or traceable field that value is computed from, or nil.
func findVariable(value *term.Term) *term.Term {
	return variableSearch{}.visit(value)
}

// variableSearch memoizes findVariable, since subterms are shared.
type variableSearch map[*term.Term]*term.Term

func (s variableSearch) visit(t *term.Term) *term.Term {
	found, ok := s[t]
	if !ok {
		found = s.visitUncached(t)
		s[t] = found
	}
	return found
}

func (s variableSearch) visitUncached(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpParam, term.OpGlobal:
		return t
	case term.OpField:
		base := s.visit(t.Args[0])
		// Any other exported field belongs to the value that is passed in, not to the package.
		isPackageState := t.Var != nil && (!t.Var.IsExported || t.IsReceiverField())
		isBaseUntraceable := base == nil || base.Op == term.OpParam
		if isPackageState && isBaseUntraceable {
			return t
		}
		return base
	case term.OpUpdate:
		return cmp.Or(s.visit(t.Args[1]), s.visit(t.Args[0]))
	case term.OpUnion, term.OpList, term.OpBinary, term.OpApply:
		for _, arg := range t.Args {
			if found := s.visit(arg); found != nil {
				return found
			}
		}
	case term.OpCall:
		if t.Name == term.ChannelKey {
			return s.visit(t.Arg(0))
		}
	}
	return nil
}

// rewriter replaces subterms. It enters only selections, unions, lists and arithmetic.
type rewriter struct {
	// replace returns the replacement of a subterm, or nil if it has none.
	replace func(*term.Term) *term.Term
	results map[*term.Term]*term.Term
}

func (r *rewriter) rewrite(t *term.Term) *term.Term {
	if known, ok := r.results[t]; ok {
		return known
	}
	result := r.replace(t)
	if result == nil {
		result = r.rewriteArguments(t)
	}
	if r.results == nil {
		r.results = map[*term.Term]*term.Term{}
	}
	r.results[t] = result
	return result
}

func (r *rewriter) rewriteArguments(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpField, term.OpUnion, term.OpList, term.OpBinary:
		result := t.Rebuild(term.Map(t.Args, r.rewrite))
		if t.Op == term.OpField && t.Is(term.MayBeClobbered) {
			return result.Havoc()
		}
		return result
	}
	return t
}

// replaceVariable returns value with replacement for each read of variable, which is an OpGlobal or an OpField.
func replaceVariable(value, variable, replacement *term.Term) *term.Term {
	replacer := rewriter{replace: func(t *term.Term) *term.Term {
		if t.Op == variable.Op && t.Var == variable.Var {
			return replacement
		}
		return nil
	}}
	return replacer.rewrite(value)
}

// stripDefinitions returns value without the positions of its constants, so that they are not recorded.
// Beside a variable, a constant is a unit, a bound or a default.
func stripDefinitions(value *term.Term) *term.Term {
	var stripper rewriter
	stripper.replace = func(t *term.Term) *term.Term {
		if !t.IsConstant() && t.Op != term.OpObject && t.Op != term.OpUpdate {
			return nil
		}
		stripped := *t
		stripped.Definition, stripped.Site = nil, nil
		stripped.Args = term.Map(t.Args, stripper.rewrite)
		stripped.Fields = term.Map(t.Fields, func(field term.Field) term.Field {
			field.Value = stripper.rewrite(field.Value)
			return field
		})
		return term.New(stripped)
	}
	return stripper.rewrite(value)
}

func hasDefinition(t *term.Term) bool { return t.Definition != nil }

// isUnset reports whether t is a variable that was never assigned.
func isUnset(t *term.Term) bool { return t.Op == term.OpZero }

// isSelection reports whether the value of t is that of one of its arguments: a union, min or max.
func isSelection(t *term.Term) bool {
	if t.Op != term.OpBinary {
		return t.Op == term.OpUnion
	}
	return term.Operator(t.Index) == term.Min || term.Operator(t.Index) == term.Max
}

// isDefaultForUnset matches what "if n == 0 { n = 3 }" and "max(n, 3)" make of an unset n.
func isDefaultForUnset(t *term.Term) bool {
	return isSelection(t) && slices.ContainsFunc(t.Args, isUnset)
}

// anyCandidate reports whether matches is true for one of the terms that t selects its value from.
func anyCandidate(t *term.Term, matches func(*term.Term) bool) bool {
	visited := map[*term.Term]bool{}
	var visit func(*term.Term) bool
	visit = func(t *term.Term) bool {
		if visited[t] {
			return false
		}
		visited[t] = true
		if isSelection(t) {
			return slices.ContainsFunc(t.Args, visit)
		}
		return matches(t)
	}
	return visit(t)
}
