package policy

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// TransportChain is what a client, with its transports and interceptors, adds to each call.
type TransportChain struct {
	HasTimeout                                summary.Tristate
	TotalTimeout, ConnectTimeout, ReadTimeout *term.Term
	// CallTimeout spans all the attempts that the client makes.
	CallTimeout *term.Term
	Frames      summary.Frames
	// HasOwnPool says whether it has a transport of its own.
	HasOwnPool summary.Tristate
	// HandlesIdempotency says that some part of it deals with idempotency keys.
	HandlesIdempotency bool
	// IsOpaque says that unanalyzed code built some part of it, which may retry.
	IsOpaque bool
	// IsTruncated says that a bound replaced some part of it.
	IsTruncated bool
	// EffectSet is what its hand-written parts do and refer to.
	EffectSet catalog.EffectSet
	// Constructor is the client, if its construction is known.
	Constructor *term.Term

	// libraryPolicies are the values of the frames that a library runs, which have no scope in the user's code.
	libraryPolicies []*term.Term
}

var (
	// unknownChain may have any timeout and pool.
	unknownChain   = TransportChain{}
	truncatedChain = TransportChain{IsTruncated: true}
	opaqueChain    = TransportChain{IsOpaque: true}
	// unknownMiddlewareChain may have any policy.
	unknownMiddlewareChain = TransportChain{Frames: summary.Frames{{Context: summary.UnknownExecutor}}}
	// defaultChain is that of net/http's default client.
	defaultChain = TransportChain{HasTimeout: summary.No, HasOwnPool: summary.No}
)

func newLibraryChain(frames summary.Frames) TransportChain {
	values := term.Map(frames, func(frame summary.PolicyFrame) *term.Term { return frame.Value })
	return TransportChain{HasTimeout: summary.No, Frames: frames, libraryPolicies: values}
}

// newBuiltInChain returns the chain of an SDK's or a framework's own policy, which is no region for the rules to judge.
func newBuiltInChain(kind catalog.PolicyKind, value *term.Term) TransportChain {
	return TransportChain{HasTimeout: summary.No, Frames: summary.NewFrames(kind, value)}
}

// ListLibraryFrames lists the frames that a library runs by itself.
func (c TransportChain) ListLibraryFrames() summary.Frames {
	return slices.DeleteFunc(slices.Clone(c.Frames), func(frame summary.PolicyFrame) bool {
		return !slices.Contains(c.libraryPolicies, frame.Value)
	})
}

// Append returns the chain in which c sends through next.
func (c TransportChain) Append(next TransportChain) TransportChain {
	chain := TransportChain{
		HasTimeout:         c.HasTimeout,
		TotalTimeout:       cmp.Or(c.TotalTimeout, next.TotalTimeout),
		CallTimeout:        cmp.Or(c.CallTimeout, next.CallTimeout),
		ConnectTimeout:     cmp.Or(c.ConnectTimeout, next.ConnectTimeout),
		ReadTimeout:        cmp.Or(c.ReadTimeout, next.ReadTimeout),
		Frames:             slices.Concat(c.Frames, next.Frames),
		HasOwnPool:         next.HasOwnPool,
		HandlesIdempotency: c.HandlesIdempotency || next.HandlesIdempotency,
		IsOpaque:           c.IsOpaque || next.IsOpaque,
		IsTruncated:        c.IsTruncated || next.IsTruncated,
		EffectSet:          c.EffectSet | next.EffectSet,
		Constructor:        cmp.Or(c.Constructor, next.Constructor),
		libraryPolicies:    slices.Concat(c.libraryPolicies, next.libraryPolicies),
	}
	if c.HasTimeout != summary.Yes && next.HasTimeout != summary.No {
		chain.HasTimeout = next.HasTimeout
	}
	return chain
}

// Join returns the chain of a call that may use either c or other. An unknown other does not rule out the retry of c.
func (c TransportChain) Join(other TransportChain, isOtherKnown bool) TransportChain {
	kinds, otherKinds := c.Frames.Kinds(), other.Frames.Kinds()
	if otherProtectsMore := otherKinds.Policy&^kinds.Policy&^catalog.Retry != 0 || otherKinds.Context&^kinds.Context != 0; otherProtectsMore {
		c, other = other, c
	}
	if bothRetry := (kinds.Policy & otherKinds.Policy).Has(catalog.Retry); isOtherKnown && !bothRetry {
		c.Frames = slices.DeleteFunc(slices.Clone(c.Frames), func(frame summary.PolicyFrame) bool { return frame.Policy == catalog.Retry })
	}
	if c.HasTimeout != other.HasTimeout {
		c.HasTimeout = summary.Unknown
	}
	if c.HasOwnPool != other.HasOwnPool {
		c.HasOwnPool = summary.Unknown
	}
	c.HandlesIdempotency = c.HandlesIdempotency || other.HandlesIdempotency
	c.IsTruncated = c.IsTruncated || other.IsTruncated
	c.IsOpaque, c.EffectSet = c.IsOpaque || other.IsOpaque, c.EffectSet|other.EffectSet
	return c
}
