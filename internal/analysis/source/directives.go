package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/directive"
)

// Directive is a //reslint: comment. An ignore covers the source between From and To.
type Directive struct {
	directive.Directive
	ref.Range
	From, To token.Pos
}

// ReadDirectives parses the //reslint: comments and finds what each applies to.
func (p *Package) ReadDirectives() {
	p.docDirectives = map[types.Object][]*Directive{}
	for _, file := range p.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if strings.Contains(comment.Text, "reslint:") {
					p.addDirective(file, group, comment)
				}
			}
		}
	}
}

func (p *Package) addDirective(file *File, group *ast.CommentGroup, comment *ast.Comment) {
	parsed, ok := directive.Parse(comment.Text)
	if !ok {
		return
	}
	d := &Directive{Directive: parsed, Range: ref.Range{Pos: comment.Pos(), End: comment.End()}}
	p.Directives = append(p.Directives, d)
	if d.Verb == directive.Ignore {
		d.From, d.To = p.findIgnoreScope(file, group, comment)
	} else if object, target := p.findDocumentedObject(file, group); d.Problem == "" && d.Place(target) {
		p.docDirectives[object] = append(p.docDirectives[object], d)
	}
}

// FindDirective returns the directive with verb in the doc comment of object, or nil. A nil object is the package.
func (p *Package) FindDirective(object types.Object, verb directive.Verb) *Directive {
	for _, d := range p.docDirectives[object] {
		if d.Verb == verb {
			return d
		}
	}
	return nil
}

// HasFuncDirective reports whether the declared function fn, or its receiver type, has a directive with verb.
func (p *Package) HasFuncDirective(fn *ssa.Function, verb directive.Verb) bool {
	if len(p.docDirectives) == 0 || fn.Object() == nil {
		return false
	}
	receiver := typesutil.FindReceiver(fn.Signature)
	return p.FindDirective(fn.Object(), verb) != nil || receiver != nil && p.FindDirective(receiver, verb) != nil
}

func (p *Package) findDocumentedObject(file *File, doc *ast.CommentGroup) (types.Object, directive.Target) {
	if doc.End() < file.Package {
		return nil, directive.OnPackage
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Doc == doc {
				return p.Pass.TypesInfo.Defs[decl.Name], directive.OnFunc
			}
		case *ast.GenDecl:
			documentsOnlySpec := decl.Doc == doc && len(decl.Specs) == 1
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && (spec.Doc == doc || documentsOnlySpec) {
					return p.Pass.TypesInfo.Defs[spec.Name], directive.OnType
				}
			}
		}
	}
	return nil, 0
}

// findIgnoreScope returns what an ignore covers: its line if that has code, or else the node that starts below its comment.
func (p *Package) findIgnoreScope(file *File, group *ast.CommentGroup, comment *ast.Comment) (from, to token.Pos) {
	lines := p.Pass.Fset.File(comment.Pos())
	getLine := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
	nextLine := getLine(group.End()) + 1
	if getLine(file.Package) == nextLine {
		return file.FileStart, file.FileEnd
	}
	from, to = lines.LineStart(getLine(comment.Pos())), comment.End()
	var nextNode ast.Node
	followsCode := false
	ast.Inspect(file.File, func(node ast.Node) bool {
		_, isComment := node.(*ast.CommentGroup)
		if node == nil || isComment || getLine(node.Pos()) > nextLine || node.End() < from {
			return false
		}
		startsOnLine := node.Pos() >= from && node.Pos() < comment.Pos()
		endsOnLine := node.End() > from && node.End() <= comment.Pos()
		followsCode = followsCode || startsOnLine || endsOnLine
		if nextNode == nil && getLine(node.Pos()) == nextLine {
			nextNode = node
		}
		return true
	})
	if !followsCode && nextNode != nil {
		to = nextNode.End()
	}
	return from, to
}
