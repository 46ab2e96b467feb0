package infer

import (
	"bytes"
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
	"github.com/reslint/reslint/internal/declscan"
)

// scope resolves dynamic calls within a set of packages that is closed under imports.
type scope struct {
	engine *Engine
	// libraries are the searchable packages, ordered by import path.
	libraries []*library

	summaries       memo[node, *summary]
	implementations memo[resolve.Type, []resolve.Type]
	sdkPackages     memo[*library, []*resolve.Package]
}

// memo computes each value once. A computation must not request a value of the same memo.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) getOrCompute(key K, compute func(K) V) V {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(func() V { return compute(key) }))
	}
	return entry.(func() V)()
}

func newScope(engine *Engine, roots []*library) *scope {
	s := &scope{engine: engine}
	visited := map[*library]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if lib := queue[0]; !visited[lib] && lib.module.path != "" {
			visited[lib] = true
			for _, imported := range lib.source.Imports {
				queue = append(queue, engine.libraries[imported.Path])
			}
			if lib.isSearchable() {
				s.libraries = append(s.libraries, lib)
			}
		}
	}
	slices.SortFunc(s.libraries, func(a, b *library) int { return strings.Compare(a.source.Path, b.source.Path) })
	return s
}

func (s *scope) selectPackages(isSelected func(*library) bool) (packages []*resolve.Package) {
	for _, lib := range s.libraries {
		if isSelected(lib) {
			packages = append(packages, lib.source)
		}
	}
	return packages
}

// listSDKPackages returns the packages that may implement or assign the member name, which file declares: those of
// its module, and the importers of its package in other modules of the same publisher.
func (s *scope) listSDKPackages(file *resolve.File, name string) []*resolve.Package {
	if !token.IsExported(name) {
		return []*resolve.Package{file.Package}
	}
	return s.sdkPackages.getOrCompute(s.engine.getLibrary(file), func(origin *library) []*resolve.Package {
		return s.selectPackages(func(lib *library) bool {
			isRelated := lib.module == origin.module || lib.publisher == origin.publisher && lib.source.Imports[origin.source.Path] != nil
			return lib == origin || isRelated && lib.importsNet
		})
	})
}

func (s *scope) getSummary(callee node) *summary {
	if callee.kind == bodyNode {
		return s.engine.bodies.getOrCompute(callee.declaration, s.engine.summarizeBody)
	}
	return s.summaries.getOrCompute(callee, s.summarizeDynamicCall)
}

func (s *scope) summarizeDynamicCall(callee node) *summary {
	result := new(summary)
	switch callee.kind {
	case resultNode:
		s.engine.newCollector(callee.declaration, result).visitResults()
	case dispatchNode:
		for _, implementation := range s.implementations.getOrCompute(callee.owner, s.findImplementations) {
			s.engine.newCollector(implementation.FindDeclaration(), result).visitReference(nil, resolve.FindMember(implementation, callee.name))
		}
	default:
		for declared, value := range s.listStores(callee) {
			s.engine.newCollector(declared, result).visitCallee(value)
		}
	}
	return result
}

// maxExtensionMethods is the size above which an interface that its own package implements is taken to describe
// that type, and not an extension point. The rest of the SDK is then not read for other implementations.
const maxExtensionMethods = 6

// findImplementations returns the named types in the SDK of the interface type abstract that implement it.
func (s *scope) findImplementations(abstract resolve.Type) (implementations []resolve.Type) {
	methods := abstract.ListInterfaceMethods()
	if len(methods) == 0 {
		return nil
	}
	visited := map[*resolve.Declaration]bool{}
	addCandidate := func(declared *resolve.Declaration) {
		if declared == nil || declared.Keyword != "type" || visited[declared] {
			return
		}
		visited[declared] = true
		candidate := resolve.Type{File: declared.File, Expr: ast.NewIdent(declared.Names[0])}
		if candidate.FindDeclaration() == declared && !candidate.IsInterface() && implementsMethods(candidate, methods) {
			implementations = append(implementations, candidate)
		}
	}
	addReceivers := func(packages ...*resolve.Package) {
		for _, pkg := range packages {
			for _, method := range methods {
				for _, receiver := range pkg.ListReceivers(method.Name) {
					addCandidate(pkg.FindObject(receiver))
				}
			}
		}
	}
	origin := abstract.File.Package
	addReceivers(origin)
	// A type whose methods are all promoted is found only in the interface's own file.
	for i := range abstract.File.Declarations {
		if len(implementations) == 0 {
			addCandidate(&abstract.File.Declarations[i])
		}
	}
	if len(implementations) == 0 || len(methods) <= maxExtensionMethods {
		addReceivers(s.listSDKPackages(abstract.File, methods[0].Name)...)
	}
	if len(implementations) == 0 { // the interface may mirror a client that origin imports
		addReceivers(s.selectPackages(func(lib *library) bool { return origin.Imports[lib.source.Path] != nil && lib.importsNet })...)
	}
	return implementations
}

func implementsMethods(candidate resolve.Type, methods []resolve.Member) bool {
	return !slices.ContainsFunc(methods, func(method resolve.Member) bool {
		found := resolve.FindMember(candidate, method.Name)
		if !found.IsCallable() {
			return true
		}
		expected, _ := method.Type.GetSignature()
		actual, _ := found.Type.GetSignature()
		return !slices.EqualFunc(expected.Params, actual.Params, mayBeIdentical) || !slices.EqualFunc(expected.Results, actual.Results, mayBeIdentical)
	})
}

// mayBeIdentical is false if a and b are distinct declared types, or if only one of them is error.
func mayBeIdentical(a, b resolve.Type) bool {
	first, second := a.FindDeclaration(), b.FindDeclaration()
	return a.IsError() == b.IsError() && (first == nil || second == nil || first == second)
}

// listStores yields each value that is stored in location, a fieldNode, globalNode or receiverNode, with the
// declaration that stores it.
func (s *scope) listStores(location node) iter.Seq2[*resolve.Declaration, ast.Expr] {
	return func(yield func(*resolve.Declaration, ast.Expr) bool) {
		var packages []*resolve.Package
		if location.kind == fieldNode {
			packages = s.listSDKPackages(location.owner.File, location.name)
		} else {
			packages = []*resolve.Package{location.declaration.File.Package}
			if value, _ := resolve.FindInitializer(location.declaration.GetSyntax(), location.name); value != nil && !yield(location.declaration, value) {
				return
			}
		}
		for declared := range listMentions(packages, location.name) {
			for target, value := range listAssignments(declared.GetSyntax()) {
				if getTargetName(target) == location.name && location.isDenotedBy(declared.File.ResolveReference(target)) && !yield(declared, value) {
					return
				}
			}
		}
	}
}

func (n node) isDenotedBy(target resolve.Reference) bool {
	switch n.kind {
	case fieldNode:
		return target.Field == n.field
	case receiverNode: // an embedded field of that type
		return target.Type.FindDeclaration() == n.declaration
	default:
		return target.Declaration == n.declaration
	}
}

func getTargetName(target ast.Expr) string {
	switch target := target.(type) {
	case *ast.Ident:
		return target.Name
	case *ast.SelectorExpr:
		return target.Sel.Name
	}
	return ""
}

// listAssignments yields the target and the value of each assignment in root. The target of an assignment to an
// element is the container, and that of a keyed field is a selector on its composite literal.
func listAssignments(root ast.Node) iter.Seq2[ast.Expr, ast.Expr] {
	return func(yield func(ast.Expr, ast.Expr) bool) {
		if root == nil {
			return
		}
		for syntax := range ast.Preorder(root) {
			switch syntax := syntax.(type) {
			case *ast.AssignStmt:
				for i, target := range syntax.Lhs {
					if value, _ := resolve.SelectValue(syntax.Rhs, i); value != nil && !yield(resolve.Type{Expr: target}.StripIndirection().Expr, value) {
						return
					}
				}
			case *ast.CompositeLit:
				for _, element := range syntax.Elts {
					if pair, ok := element.(*ast.KeyValueExpr); ok {
						if key, ok := pair.Key.(*ast.Ident); ok && !yield(&ast.SelectorExpr{X: syntax, Sel: key}, pair.Value) {
							return
						}
					}
				}
			}
		}
	}
}

// listMentions yields the declarations of packages whose text may assign to name. It avoids parsing the others.
func listMentions(packages []*resolve.Package, name string) iter.Seq[*resolve.Declaration] {
	word := []byte(name)
	return func(yield func(*resolve.Declaration) bool) {
		for _, pkg := range packages {
			for _, file := range pkg.ListFiles() {
				if !bytes.Contains(file.Content, word) {
					continue
				}
				for i := range file.Declarations {
					if declared := &file.Declarations[i]; declared.Keyword != "type" && mayAssign(declared.Text, word) && !yield(declared) {
						return
					}
				}
			}
		}
	}
}

// mayAssign reports whether text has the identifier name before a colon, an equals sign, a comma or an index.
func mayAssign(text, name []byte) bool {
	for {
		before, after, found := bytes.Cut(text, name)
		if !found {
			return false
		}
		isWordStart := len(before) == 0 || !declscan.IsIdentifierByte(before[len(before)-1])
		if next := bytes.TrimLeft(after, " \t"); isWordStart && len(next) > 0 && strings.IndexByte(":=,[", next[0]) >= 0 {
			return true
		}
		text = after
	}
}
