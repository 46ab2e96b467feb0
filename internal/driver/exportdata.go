package driver

import (
	"bytes"
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/reslint/reslint/internal/driver/apidigest"
	"github.com/reslint/reslint/internal/driver/cache"
)

// exportData is the type information that a package provides to its importers.
type exportData struct {
	// Encoded has no positions, so it stays the same when code moves.
	Encoded    []byte
	TypeErrors typeErrors
}

// typeErrors records why declarations of a package, or of its imports, may have invalid types.
type typeErrors struct {
	// CgoSkipped is set if a package was checked without running cgo.
	CgoSkipped bool
	// Error is the first error in a dependency's declarations.
	Error string
}

func (g *typeErrors) add(other typeErrors) {
	g.CgoSkipped, g.Error = g.CgoSkipped || other.CgoSkipped, cmp.Or(g.Error, other.Error)
}

func newExportData(pkg *types.Package, typeErrs typeErrors) (*exportData, error) {
	var export bytes.Buffer
	if err := gcexportdata.Write(&export, nil, pkg); err != nil {
		return nil, fmt.Errorf("exporting the types of %s: %w", pkg.Path(), err)
	}
	return &exportData{export.Bytes(), typeErrs}, nil
}

func (r *run) computeAPIDigest(pkg *types.Package, typeErrs typeErrors) cache.Key {
	api := apidigest.Compute(pkg, func(importPath string) (cache.Key, bool) {
		if n := r.byPath[importPath]; n != nil && !n.firstParty {
			return n.transitiveKey, true
		}
		return cache.Key{}, false
	})
	return new(cache.Digest).AddKeys(r.buildKey, api).AddStrings(strconv.FormatBool(typeErrs.CgoSkipped), typeErrs.Error).Key()
}

// getExportKey returns the cache key of the export data of a dependency, or of an analyzed first-party
// package.
func (n *node) getExportKey() cache.Key {
	if n.firstParty {
		return n.result.Load().ExportKey
	}
	return n.transitiveKey.Derive("surface")
}

func (r *run) loadExportData(n *node) (result *exportData, err error) {
	defer recoverAsError(&err, n.Path)
	if n.firstParty && n.result.Load().exportData != nil {
		return n.result.Load().exportData, nil
	}
	if result = new(exportData); r.Cache.Get(n.getExportKey(), result) {
		return result, nil
	}
	source, err := n.checkDeclarations()
	if err != nil {
		return nil, err
	}
	r.runWithPermit(func() { result, err = newExportData(source.types, source.typeErrors) })
	if err == nil {
		r.storeInCache(n.getExportKey(), result)
	}
	return result, err
}

// importCache holds the packages that one worker has read from export data, by import path. Reading mutates
// the cached packages, so workers cannot share one.
type importCache map[string]*types.Package

func (u importCache) load(n *node) (*types.Package, error) {
	if pkg := u[n.Path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	export, err := n.loadExportData()
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(bytes.NewReader(export.Encoded), token.NewFileSet(), u, n.Path)
}

// usesInvalidType reports whether pkg uses an imported object with an invalid type. The type checker reports
// no error for such a use.
//
// A typed constant whose value is unknown counts only if hasErrors, as when it is an array length. Running cgo for
// any other use would require the headers of a C library that the analysis does not need.
func usesInvalidType(pkg *types.Package, info *types.Info, hasErrors bool) bool {
	for _, object := range info.Uses {
		if object.Pkg() == nil || object.Pkg() == pkg || object.Pkg() == types.Unsafe {
			continue
		}
		if c, ok := object.(*types.Const); ok && hasErrors && c.Val().Kind() == constant.Unknown || containsInvalidType(object.Type(), 0) {
			return true
		}
	}
	return false
}

// containsInvalidType looks for an invalid type in t. Fields and methods count only where they are used.
func containsInvalidType(t types.Type, depth int) bool {
	if depth > 8 { // type T []T
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Signature:
		return containsInvalidType(t.Params(), depth) || containsInvalidType(t.Results(), depth)
	case *types.Tuple:
		for variable := range t.Variables() {
			if containsInvalidType(variable.Type(), depth+1) {
				return true
			}
		}
	case *types.Map:
		return containsInvalidType(t.Key(), depth+1) || containsInvalidType(t.Elem(), depth+1)
	case *types.Array:
		return t.Len() < 0 || containsInvalidType(t.Elem(), depth+1)
	case interface{ Elem() types.Type }:
		return containsInvalidType(t.Elem(), depth+1)
	}
	return false
}
