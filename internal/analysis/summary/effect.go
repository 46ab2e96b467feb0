package summary

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// EffectKind is the kind of an effect.
type EffectKind uint8

// The kinds of effect.
const (
	OutboundCall EffectKind = iota
	// IndirectCall is a call of a function value that a caller supplies.
	IndirectCall
	RateLimitCheck
	// UnknownCall is unanalyzed code under a policy. It is recorded for the sake of its frames.
	UnknownCall
)

var effectKindNames = [...]string{"sends", "calls", "checks", "runs"}

// EffectFlags is a set of properties of an effect.
type EffectFlags uint16

// The properties of an effect.
const (
	// InOtherPackage marks an effect that another package makes and is responsible for.
	InOtherPackage EffectFlags = 1 << iota
	// HandlesIdempotency says that some function on the call path deals with idempotency.
	HandlesIdempotency
	// FreshKey says that each attempt of a retry creates a new idempotency key.
	FreshKey
	// SharedBody and SharedRequest say what the attempts of a retry have in common.
	SharedBody
	SharedRequest
	// CheckedUpstream says that the effect's own package knew both its retry and its HTTP method.
	CheckedUpstream
	// Wired marks an effect that only the linker can see from the current function.
	Wired
	// ReadOnly marks a request that changes nothing, whatever its HTTP method.
	ReadOnly
)

// Effect is something that a function leads to, with the policies around it.
type Effect struct {
	Kind  EffectKind
	Flags EffectFlags
	// Call is the outbound call, the function value or the limiter.
	Call *term.Term
	// Args are the arguments of an IndirectCall.
	Args   []*term.Term
	Frames Frames

	// Site is the outbound call, or the call by which control leaves the package. It is nil in a fact.
	Site *ref.Site
	// InCallee is the same effect in the function that this one calls. It is nil in a fact.
	InCallee *Effect
	// Trace is the chain of calls from the current function to the effect. Only the linker sets it.
	Trace *Trace
}

// Trace is a chain of calls, the outermost first.
type Trace struct {
	Site *ref.Site
	// Injection is where the callee of a dynamic call was constructed, or nil.
	Injection *ref.Site
	Next      *Trace
}

// All yields the calls of t, which may be nil.
func (t *Trace) All(yield func(*Trace) bool) {
	for t != nil && yield(t) {
		t = t.Next
	}
}

// Is reports whether e has any of flags.
func (e *Effect) Is(flags EffectFlags) bool { return e.Flags&flags != 0 }

// Wrap returns a copy of e with frames around it.
func (e *Effect) Wrap(frames ...PolicyFrame) *Effect {
	wrapped := *e
	wrapped.Frames = e.Frames.Prepend(frames...)
	return &wrapped
}

func (e *Effect) String() string {
	text := effectKindNames[e.Kind] + " " + e.Call.String()
	if len(e.Frames) > 0 {
		text += " under " + e.Frames.String()
	}
	return text
}

// CallEffects is everything that one call leads to.
type CallEffects struct {
	Effects   []*Effect
	EffectSet catalog.EffectSet
	// BlockingCalls is shared between values, so it is never modified in place.
	BlockingCalls []BlockingCall
}

// NewOutboundEffects returns the effects of the outbound call at site.
func NewOutboundEffects(call *term.Term, site *ref.Site) CallEffects {
	return CallEffects{[]*Effect{{Kind: OutboundCall, Call: call, Site: site}}, catalog.Outbound, []BlockingCall{{Kind: BlockingSend}}}
}

// Add adds the effects of other to c.
func (c *CallEffects) Add(other CallEffects) {
	c.Effects = append(c.Effects, other.Effects...)
	c.EffectSet |= other.EffectSet
	c.BlockingCalls = MergeBlockingCalls(c.BlockingCalls, other.BlockingCalls)
}

// Wrap returns c with frames around each effect.
func (c CallEffects) Wrap(frames ...PolicyFrame) CallEffects {
	c.Effects = term.Map(c.Effects, func(e *Effect) *Effect { return e.Wrap(frames...) })
	if kinds := Frames(frames).Kinds(); kinds.Context.Has(Detached|UnknownExecutor|Once) || kinds.Policy.Has(catalog.Fallback) {
		// The caller may neither wait for the operation nor see its failure.
		c.BlockingCalls = nil
	}
	return c
}

// WithFlags returns c with flags added to each effect.
func (c CallEffects) WithFlags(flags EffectFlags) CallEffects {
	c.Effects = term.Map(c.Effects, func(e *Effect) *Effect {
		flagged := *e
		flagged.Flags |= flags
		return &flagged
	})
	return c
}

// Has reports whether c has an effect of kind.
func (c CallEffects) Has(kind EffectKind) bool {
	return slices.ContainsFunc(c.Effects, func(e *Effect) bool { return e.Kind == kind })
}
