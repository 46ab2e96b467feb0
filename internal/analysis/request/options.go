// Package request interprets the terms of library calls: the options of a policy or client, the parts of an
// outbound request, and the chain of a context.
//
// It folds a term by the roles that the catalog gives to arguments and fields. Later options override
// earlier ones, and alternatives are joined role by role. An option that cannot be resolved makes every
// numeric setting before it unknown. The package uses no SSA, so the linker shares it.
package request

import (
	"cmp"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Reader interprets terms against one resolver.
type Reader struct {
	terms     *summary.Evaluator
	functions summary.Functions
	requests  map[*term.Term]*Request
}

// NewReader returns a Reader that resolves values with terms and function values with functions.
func NewReader(terms *summary.Evaluator, functions summary.Functions) *Reader {
	return &Reader{terms: terms, functions: functions, requests: map[*term.Term]*Request{}}
}

// Options are the settings of one policy, client or request, by role.
type Options struct {
	// Values is nil for a role that is not set.
	Values [catalog.RoleCount]*term.Term
	// Specs holds the catalog entry that set each value.
	Specs  [catalog.RoleCount]*catalog.SymbolSpec
	Traits catalog.Trait
	// Constructor is the construction that the settings belong to, if it is known.
	Constructor *term.Term
	// Unresolved is a part that is not analyzed, and may hold any setting.
	Unresolved *term.Term
	// MayFilterErrors says that such a part is more than a back-off, and so may hold a predicate.
	MayFilterErrors bool
	// SharedBackoff is the field or variable that holds a stateful back-off.
	SharedBackoff *term.Term
}

// Has reports whether the options have any of traits.
func (o *Options) Has(traits catalog.Trait) bool { return o.Traits&traits != 0 }

// IsSet reports whether role has a value other than zero.
func (o *Options) IsSet(role catalog.Role) bool {
	return o.Values[role] != nil && !o.Values[role].IsZero()
}

func (o *Options) set(role catalog.Role, value *term.Term, spec *catalog.SymbolSpec) {
	if role == catalog.Retries {
		if isUnlimited := value.Op == term.OpNumber && value.Number < 0; !isUnlimited {
			value = term.NewSum(value, 1)
		}
		role = catalog.Attempts
	}
	if old := o.Values[role]; old != nil && spec.Has(catalog.Accumulates) {
		value = term.NewList([]*term.Term{old, value})
	}
	o.Values[role], o.Specs[role] = value, spec
}

func (o *Options) applyPresets(spec *catalog.SymbolSpec) {
	for _, preset := range spec.Presets {
		value := term.NewNumber(preset.Number)
		switch {
		case preset.Role == catalog.Method:
			value = term.NewText(preset.Text)
		case preset.Text != "":
			value = term.Unknown
		}
		o.set(preset.Role, value, spec)
	}
}

// markUnresolved records that part, which has the given role, may override any policy setting.
func (o *Options) markUnresolved(part *term.Term, role catalog.Role) {
	o.Unresolved, o.MayFilterErrors = part, o.MayFilterErrors || role != catalog.Backoff
	for setting := catalog.Attempts; setting < catalog.Method; setting++ {
		if o.Values[setting] != nil {
			o.Values[setting] = term.Unknown
		}
	}
}

func (o *Options) join(other *Options) {
	for role, value := range other.Values {
		old := o.Values[role]
		if old == value {
			continue
		}
		if old == nil {
			o.Specs[role] = other.Specs[role]
		}
		o.Values[role] = term.Join(cmp.Or(old, term.Zero), cmp.Or(value, term.Zero))
	}
	o.Traits, o.MayFilterErrors = o.Traits|other.Traits, o.MayFilterErrors || other.MayFilterErrors
	o.Constructor = cmp.Or(o.Constructor, other.Constructor)
	o.Unresolved = cmp.Or(o.Unresolved, other.Unresolved)
	o.SharedBackoff = cmp.Or(o.SharedBackoff, other.SharedBackoff)
}

// noteSharedBackoff records t if it is a field or variable, and one of its resolved values is a stateful back-off.
func (o *Options) noteSharedBackoff(t *term.Term, resolved []*term.Term) {
	isStateful := func(value *term.Term) bool {
		return value.Contains(func(part *term.Term) bool { return part.Is(term.StatefulBackoff) })
	}
	for _, holder := range t.Alternatives() {
		isVariable := holder.Op == term.OpField || holder.Op == term.OpGlobal
		if isVariable && !holder.Is(term.Copied) && (isStateful(holder) || slices.ContainsFunc(resolved, isStateful)) {
			o.SharedBackoff = holder
		}
	}
}

// ReadOptions collects the settings in t. It does not enter clients, transports or interceptors.
func (r *Reader) ReadOptions(t *term.Term) *Options {
	options := &Options{}
	if spec := t.Spec(); spec.Is(catalog.ClientPolicy) {
		r.readLibraryCall(options, t, spec)
	} else {
		r.readInto(options, t, catalog.NestedOptions)
	}
	return options
}

func (r *Reader) readInto(options *Options, t *term.Term, role catalog.Role) {
	if !r.terms.Budget.Enter() {
		options.markUnresolved(term.Truncated, role)
		return
	}
	defer r.terms.Budget.Leave()
	alternatives := t.Alternatives()
	// A request that is a parameter is left to each caller.
	if role != catalog.Request {
		alternatives = r.terms.ResolveAlternatives(t)
	}
	if role == catalog.Backoff || role == catalog.NestedOptions {
		options.noteSharedBackoff(t, alternatives)
	}
	if len(alternatives) == 1 {
		r.readAlternative(options, alternatives[0], role)
		return
	}
	initial := *options
	for i, alternative := range alternatives {
		branch := initial
		if r.readAlternative(&branch, alternative, role); i == 0 {
			*options = branch
		} else {
			options.join(&branch)
		}
	}
}

func (r *Reader) readAlternative(options *Options, t *term.Term, role catalog.Role) {
	spec := t.Spec()
	isClobberedObject := t.Op == term.OpObject && t.Is(term.MayBeClobbered)
	// A struct with no catalog entry sets nothing, unless the library calls its methods.
	isPassiveObject := t.Op == term.OpObject && role != catalog.Backoff && (role == catalog.SDKOptions || t.Type == nil || !t.Type.HasUserMethods)
	switch {
	case t.Op == term.OpList:
		for _, item := range t.Args {
			r.readInto(options, item, role)
		}
	case t.Op == term.OpUpdate && t.Args[0].Root().Op != term.OpParam && r.terms.Resolve(t).Op != term.OpUpdate:
		// The functions that edit a request may be known although its caller is not.
		r.readInto(options, r.terms.Resolve(t), role)
	case t.Op == term.OpCall && t.Name == term.LoopKey:
		r.readLoop(options, t)
	case spec.Is(catalog.ClientPolicy):
		options.set(catalog.Interceptor, t, accumulatingSpec)
	case t.Op == term.OpFunc && role == catalog.SDKOptions:
		r.readInto(options, r.terms.Update(term.Zero, t, 0), role)
	case t.Op == term.OpFunc && len(t.Args) == 1 && spec == nil:
		// A method value, such as a dialer's, is configured through its receiver.
		r.readInto(options, t.Args[0], role)
	case spec != nil:
		r.readLibraryCall(options, t, spec)
		if isClobberedObject {
			options.markUnresolved(t, role)
		}
	case isClobberedObject, t.Op != term.OpZero && !isPassiveObject && !t.Is(term.Inert):
		options.markUnresolved(t, role)
	}
	r.readFields(options, t)
}

// accumulatingSpec stands in for the catalog entry of a setting that is appended to earlier ones.
var accumulatingSpec = &catalog.SymbolSpec{Traits: catalog.Accumulates}

func (r *Reader) readFields(options *Options, t *term.Term) {
	for _, field := range t.Fields {
		if fieldSpec := catalog.LookupKey(field.Key); fieldSpec != nil {
			options.applyPresets(fieldSpec)
			r.readArgument(options, field.Value, fieldSpec.Role(0), fieldSpec)
		} else if field.Name == term.ContextField {
			options.set(catalog.Context, field.Value, nil)
		}
	}
}

func (r *Reader) readLoop(options *Options, loop *term.Term) {
	options.Constructor = loop
	for i, role := range term.LoopRoles {
		if arg := loop.Args[i]; role == catalog.Backoff {
			options.noteSharedBackoff(arg, r.terms.ResolveAlternatives(arg))
		} else if arg.Op != term.OpZero {
			options.set(role, arg, nil)
		}
	}
}

func (r *Reader) readLibraryCall(options *Options, call *term.Term, spec *catalog.SymbolSpec) {
	firstArg := 0
	if spec.Has(catalog.MutatesReceiver) && len(call.Args) > 0 {
		// A setter overrides what its receiver had.
		role := spec.Role(0)
		if isRequestBuilder := call.Name == catalog.Chained && options.Values[catalog.URL] != nil; isRequestBuilder {
			role = catalog.Request
		}
		r.readInto(options, call.Args[0], role)
		firstArg = 1
	}
	options.applyPresets(spec)
	const singleSymbolTraits = catalog.MutatesReceiver | catalog.Accumulates | catalog.ZeroIsUnlimited
	options.Traits |= spec.Traits &^ singleSymbolTraits
	if hasConstructor := options.Constructor != nil && options.Constructor.Spec().Is(catalog.Constructor); !hasConstructor && spec.Is(catalog.Constructor) {
		options.Constructor = call
	}
	for i := firstArg; i < len(call.Args); i++ {
		// The policies in a composition each have their own options.
		if role := spec.Role(i); role != catalog.NestedOptions || !spec.Is(catalog.Composition) {
			r.readArgument(options, call.Args[i], role, spec)
		}
	}
}

func (r *Reader) readArgument(options *Options, arg *term.Term, role catalog.Role, spec *catalog.SymbolSpec) {
	switch role {
	case catalog.NoRole, catalog.Callback, catalog.HeaderName:
	case catalog.NestedOptions, catalog.SDKOptions, catalog.Request, catalog.Backoff:
		r.readInto(options, arg, role)
	case catalog.OptionFactory:
		r.readInto(options, r.terms.Apply(r.terms.Resolve(arg), nil, 0, arg.Site), catalog.NestedOptions)
	case catalog.DefaultedConfig:
		r.readDefaultedConfig(options, arg, spec)
	case catalog.ServiceConfig:
		r.readServiceConfig(options, arg, spec)
	case catalog.Transport:
		if isOmitted := arg.Op == term.OpZero && spec.Has(catalog.SDKClient); !isOmitted {
			options.set(role, arg, spec)
		}
	case catalog.Context:
		// A variadic context overrides the request's only if it is passed.
		if arg.Op == term.OpList {
			arg = arg.SelectElement()
		}
		if arg.Op != term.OpZero {
			options.set(role, arg, spec)
		}
	case catalog.Schedule:
		if resolved := r.terms.Resolve(arg); resolved.Spec() != nil {
			r.readAlternative(options, resolved, role)
		} else {
			options.set(role, arg, spec)
		}
	default:
		if value := r.normalizeSetting(arg, spec); value != nil {
			options.set(role, value, spec)
		}
	}
}

// normalizeSetting returns what the argument arg of spec means, or nil if it leaves the setting unchanged.
func (r *Reader) normalizeSetting(arg *term.Term, spec *catalog.SymbolSpec) *term.Term {
	if spec.Has(catalog.Milliseconds) {
		return term.NewBinary(term.Multiply, arg, term.NewNumber(float64(time.Millisecond)), true)
	}
	if !spec.Has(catalog.ZeroIsDefault | catalog.NegativeIsZero) {
		return arg
	}
	switch number, isConstant := r.terms.EvaluateNumber(arg); {
	case isConstant && number == 0 && spec.Has(catalog.ZeroIsDefault):
		return nil
	case isConstant && number < 0 && spec.Has(catalog.NegativeIsZero):
		return term.NewNumber(0)
	}
	return arg
}

// ListFunctions lists the predicates or hooks with the given role, without the library's defaults.
func (r *Reader) ListFunctions(options *Options, role catalog.Role) []*term.Term {
	if options.Values[role] == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.terms.ResolveElements(options.Values[role]).Alternatives()), func(t *term.Term) bool {
		return t.Op == term.OpZero || t.Spec().Has(catalog.ProcessDefault)
	})
}
