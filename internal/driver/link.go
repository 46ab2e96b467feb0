package driver

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/codec"
	"github.com/reslint/reslint/internal/driver/cache"
)

// linkMains returns the link result of the run. Each main package is linked and cached by itself, so that an edit
// relinks only the binaries that contain it, and a binary's result does not depend on the patterns.
func (r *run) linkMains() (*link.Result, error) {
	mains := slices.DeleteFunc(slices.Clone(r.mains), hasFailed)
	forEachConcurrently(mains, func(n *node) { _, _ = n.linkBinary() })
	result := new(link.Result)
	for _, n := range mains {
		linked, err := n.linkBinary()
		if err != nil {
			return nil, err
		}
		result.Binaries = append(result.Binaries, linked.Binaries...)
	}
	// Whether a message names its binary depends on how many the module has, so the others are listed too.
	for _, n := range slices.Concat(r.mains, r.otherMains) {
		if !slices.Contains(mains, n) {
			result.Binaries = append(result.Binaries, &link.Binary{Path: n.Path})
		}
	}
	return result, nil
}

func hasFailed(n *node) bool { return n.result.Load().failure != nil }

// loadOrLinkBinary reads no wiring if the digests of the wirings that main reaches are unchanged.
func (r *run) loadOrLinkBinary(main *node) (_ *link.Result, err error) {
	defer recoverAsError(&err, main.Path)
	nodes := slices.DeleteFunc(findReachable([]*node{main}, getFirstPartyDeps), func(n *node) bool { return n.result.Load().WiringKey == cache.Key{} })
	digest := new(cache.Digest).AddStrings("link")
	for _, n := range nodes {
		digest.AddKeys(n.result.Load().WiringKey)
	}
	var encoded []byte
	if !r.Cache.Get(digest.Key(), &encoded) {
		forEachConcurrently(nodes, func(n *node) { _, _ = n.loadWiring() })
		wirings := make([]*wiring.Package, len(nodes))
		for i, n := range nodes {
			if wirings[i], err = n.loadWiring(); err != nil {
				return nil, err
			}
		}
		r.runWithPermit(func() { encoded, err = codec.Encode(link.Link(wirings)) })
		if err != nil {
			return nil, err
		}
		r.storeInCache(digest.Key(), encoded)
	}
	return codec.Decode[link.Result](encoded, 0)
}

// loadWiring summarizes the package again if its wiring has been evicted from the cache.
func (r *run) loadWiring(n *node) (*wiring.Package, error) {
	result := n.result.Load()
	encoded := result.wiring
	if encoded == nil && !r.Cache.Get(result.WiringKey, &encoded) {
		recomputed, err := r.checkPackage(n)
		if err != nil {
			return nil, err
		}
		encoded = recomputed.wiring
		r.storeInCache(recomputed.WiringKey, encoded)
	}
	return codec.Decode[wiring.Package](encoded, 0)
}
