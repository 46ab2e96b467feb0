package summary

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// maxImportedBindings bounds the bindings on a closure from a fact, whose enclosing functions are not known.
const maxImportedBindings = 4

// Substitution restates a callee's terms for one call.
type Substitution struct {
	evaluator *Evaluator
	bindings  []term.Binding
	// site, if set, becomes the Site of every value that callee creates.
	site    *ref.Site
	callee  *ref.Func
	results map[*term.Term]*term.Term
}

// NewSubstitution binds the parameters of the function owner to args, and those of its enclosing functions by captured.
func (e *Evaluator) NewSubstitution(owner string, args []*term.Term, captured []term.Binding) *Substitution {
	return &Substitution{evaluator: e, bindings: slices.Concat([]term.Binding{{Owner: owner, Args: args}}, captured)}
}

// AttributeTo makes site the Site of every value that callee creates, and returns s. Callee is nil for an imported function.
func (s *Substitution) AttributeTo(site *ref.Site, callee *ref.Func) *Substitution {
	s.site, s.callee = site, callee
	return s
}

// ApplyAll applies s to each of terms.
func (s *Substitution) ApplyAll(terms []*term.Term) []*term.Term {
	if len(terms) == 0 {
		return nil
	}
	return term.Map(terms, s.Apply)
}

// ApplyToFrames applies s to the policy of each of frames. A frame with no site gets site.
func (s *Substitution) ApplyToFrames(frames Frames, site *ref.Site) Frames {
	return term.Map(frames, func(frame PolicyFrame) PolicyFrame {
		if frame.Value = s.Apply(frame.Value); frame.Site == nil {
			frame.Site = site
		}
		return frame
	})
}

// Apply returns t, which may be nil, with the bound parameters replaced by their arguments.
func (s *Substitution) Apply(t *term.Term) *term.Term {
	if t == nil || t == term.Unknown || t == term.Zero || !t.HasFreeVars && s.site == nil {
		return t
	}
	if result, ok := s.results[t]; ok {
		return result
	}
	result := s.applyWithoutFields(t)
	if t.Is(term.MayBeClobbered) && t.HasFreeVars {
		result = result.Havoc()
	}
	for _, field := range t.Fields {
		field.Value = s.Apply(field.Value)
		result = result.WithField(field)
	}
	if t.Policy != 0 && result.Policy == 0 && result.Op != term.OpUnion {
		typed := *result
		typed.Policy = t.Policy
		result = &typed
	}
	if s.results == nil {
		s.results = map[*term.Term]*term.Term{}
	}
	s.results[t] = result
	return result
}

func (s *Substitution) applyWithoutFields(t *term.Term) *term.Term {
	changed, args := *t, s.ApplyAll(t.Args)
	if s.site != nil && !s.isCapturedByCallee(t) {
		changed.Site = s.site
		if changed.Definition == nil {
			changed.Definition, changed.Operand = s.site, term.NoOperand
		}
	}
	switch t.Op {
	case term.OpParam:
		for _, binding := range s.bindings {
			if binding.Owner == t.Name {
				return selectArgument(t, binding.Args)
			}
		}
	case term.OpApply:
		result := s.evaluator.Apply(args[0], args[1:], t.Index, changed.Site)
		if result.Spec().Is(catalog.ParsesText) || result.Op == term.OpApply {
			return result.WithFlags(t.Flags & term.ErrorDropped)
		}
		return result
	case term.OpUpdate:
		return s.evaluator.Update(args[0], args[1], t.Index)
	case term.OpFunc:
		changed.Captured = s.updateCaptured(t)
	}
	return changed.Rebuild(args)
}

func selectArgument(param *term.Term, args []*term.Term) *term.Term {
	if param.Index >= len(args) {
		return term.Unknown
	}
	arg := args[param.Index]
	if param.Is(term.Scalar) && arg.Op == term.OpUnknown {
		return arg.WithFlags(term.Scalar)
	}
	return arg
}

// isCapturedByCallee reports whether the callee is a closure, and a function around it created t.
func (s *Substitution) isCapturedByCallee(t *term.Term) bool {
	return t.Site != nil && s.callee != nil && t.Site.Func.Encloses(s.callee.Parent)
}

// updateCaptured returns the bindings of closure after s.
func (s *Substitution) updateCaptured(closure *term.Term) []term.Binding {
	if !closure.MayCapture() {
		return nil
	}
	captured := term.Map(closure.Captured, func(binding term.Binding) term.Binding {
		return term.Binding{Owner: binding.Owner, Args: s.ApplyAll(binding.Args)}
	})
	for _, binding := range s.bindings {
		isEnclosing := strings.HasPrefix(closure.Name, binding.Owner+"$")
		mayBeEnclosing := closure.IsImportedFunc() && len(captured) < maxImportedBindings
		isBound := slices.ContainsFunc(captured, func(existing term.Binding) bool { return existing.Owner == binding.Owner })
		if (isEnclosing || mayBeEnclosing) && !isBound {
			captured = append(captured, binding)
		}
	}
	return captured
}
