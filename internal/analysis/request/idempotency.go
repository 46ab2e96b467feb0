package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// FindIdempotencyKey returns the key that call carries, Unknown if it may carry one, or nil if it carries none.
func (r *Reader) FindIdempotencyKey(call *term.Term) *term.Term {
	var key *term.Term
	note := func(value *term.Term) {
		if value != nil && value.Op != term.OpZero && (key == nil || key.Op == term.OpUnknown) {
			key = value
		}
	}
	call.Walk(func(t *term.Term) {
		for _, field := range t.Fields {
			if catalog.IsIdempotencyKey(field.Name) {
				note(field.Value)
			}
		}
		note(r.findKeySetBy(t))
	})
	if key == nil && call.Name == term.OperationKey && slices.ContainsFunc(call.Arg(3).Args, mayBeRequestEditor) {
		return term.Unknown
	}
	// The parameters that a caller supplies may replace the SDK's own key.
	isOpaque := func(arg *term.Term) bool { return arg.Op != term.OpObject || arg.Is(term.MayBeClobbered) }
	if key == nil && GetDefaults(call).Spec().Has(catalog.CreatesKeyPerCall) && slices.ContainsFunc(call.Arg(3).Args, isOpaque) {
		return term.Unknown
	}
	return key
}

// findKeySetBy returns the key that t itself sets, Unknown if it may set one, or nil.
func (r *Reader) findKeySetBy(t *term.Term) *term.Term {
	spec := t.Spec()
	isLibraryCall := t.Op == term.OpCall && spec != nil
	switch {
	case isLibraryCall && spec.Index(catalog.HeaderName) >= 0:
		nameIndex := spec.Index(catalog.HeaderName)
		return r.findKeyInHeader(t.Arg(nameIndex), t.Arg(nameIndex+1))
	case isLibraryCall && spec.Index(catalog.IdempotencyKey) >= 0:
		return t.Arg(spec.Index(catalog.IdempotencyKey))
	case t.Op == term.OpUpdate:
		return r.findKeySetByEditors(t.Args[1])
	case isLibraryCall && t.Is(term.MayBeClobbered) && spec.Index(catalog.Method) >= 0:
		return term.Unknown
	case t.Op == term.OpFunc:
		if editor := r.functions.FindSummary(t); editor != nil && editor.EffectSet.Has(catalog.UsesIdempotencyKey) {
			return cmp.Or(r.findKeySetByEditor(t), term.Unknown)
		}
	}
	return nil
}

// findKeySetByEditors returns the key that one of the functions in editors sets, Unknown if one is unresolved, or nil.
func (r *Reader) findKeySetByEditors(editors *term.Term) *term.Term {
	for _, editor := range r.terms.ResolveElements(editors).Alternatives() {
		if editor.Op != term.OpZero && r.functions.FindSummary(editor) == nil {
			return term.Unknown
		}
		if key := r.findKeySetBy(editor); key != nil {
			return key
		}
	}
	return nil
}

func (r *Reader) findKeyInHeader(name, value *term.Term) *term.Term {
	if text, isConstant := r.terms.EvaluateText(name); isConstant {
		if catalog.IsIdempotencyKey(text) {
			return value
		}
		return nil
	}
	// The value of a dependency's variable is not analyzed, so its name stands for it.
	if isOpaque := r.terms.Resolve(name).Op == term.OpUnknown; name.Op == term.OpGlobal && isOpaque && name.StoredValue == nil && (name.Var == nil || name.Var.IsExported) {
		if catalog.IsIdempotencyKey(name.Name[strings.LastIndexByte(name.Name, '.')+1:]) {
			return value
		}
		return nil
	}
	// A map of headers that is fully known shows its key as a field.
	if isKnownMap := (value.Op == term.OpList || value.Op == term.OpZero) && !value.Is(term.Partial); isKnownMap {
		return nil
	}
	return term.Unknown
}

// findKeySetByEditor applies a request editor, which takes the request as its first or second parameter, to an empty request.
func (r *Reader) findKeySetByEditor(editor *term.Term) *term.Term {
	edited := r.terms.Update(r.terms.Update(term.Zero, editor, 0), editor, 1)
	if !r.terms.Budget.Enter() {
		return nil
	}
	defer r.terms.Budget.Leave()
	return r.FindIdempotencyKey(edited)
}

// mayBeRequestEditor reports whether an argument of a generated operation is of unknown origin.
func mayBeRequestEditor(arg *term.Term) bool {
	return arg.Op != term.OpObject && arg.Op != term.OpFunc && arg.Op != term.OpCall && arg.Root().Op != term.OpParam
}
