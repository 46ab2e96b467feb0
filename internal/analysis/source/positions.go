package source

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
)

// ListEnclosingNodes lists the syntax nodes around pos, the innermost first.
func (p *Package) ListEnclosingNodes(pos token.Pos) []ast.Node {
	if nodes, ok := p.enclosingNodes[pos]; ok {
		return nodes
	}
	file := p.FindFile(pos)
	if file == nil {
		return nil
	}
	var nodes []ast.Node
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || pos >= node.End() {
			return false
		}
		nodes = append(nodes, node)
		block, isBlock := node.(*ast.BlockStmt)
		if isBlock {
			inspectAt(block.List, pos, visit)
		}
		return !isBlock
	}
	inspectAt(file.Decls, pos, visit)
	slices.Reverse(nodes)
	p.enclosingNodes[pos] = slices.Clip(nodes)
	return nodes
}

// inspectAt inspects only the one of nodes that can contain pos, which keeps long files and functions fast.
func inspectAt[N ast.Node](nodes []N, pos token.Pos, visit func(ast.Node) bool) {
	index, _ := slices.BinarySearchFunc(nodes, pos, func(node N, pos token.Pos) int { return int(node.End() - 1 - pos) })
	if index < len(nodes) {
		ast.Inspect(nodes[index], visit)
	}
}

// FindInnermost returns the first of nodes that is an N.
func FindInnermost[N ast.Node](nodes []ast.Node) (found N, ok bool) {
	for _, node := range nodes {
		if found, ok = node.(N); ok {
			break
		}
	}
	return found, ok
}

func getPosition(instr ssa.Instruction) token.Pos {
	if call, ok := instr.(ssa.CallInstruction); ok {
		return call.Common().Pos()
	}
	return instr.Pos()
}

// FindCallExpr returns the syntax of a call instruction, or nil.
func (p *Package) FindCallExpr(instr ssa.Instruction) *ast.CallExpr {
	if _, ok := instr.(ssa.CallInstruction); !ok {
		return nil
	}
	call, _ := FindInnermost[*ast.CallExpr](p.ListEnclosingNodes(getPosition(instr)))
	return call
}

// FindCalleeName returns the identifier that names what call calls, or else the whole callee expression.
func FindCalleeName(call *ast.CallExpr) ast.Expr {
	callee := ast.Unparen(call.Fun)
	for {
		switch expr := callee.(type) {
		case *ast.IndexExpr:
			callee = expr.X
		case *ast.IndexListExpr:
			callee = expr.X
		case *ast.SelectorExpr:
			return expr.Sel
		case *ast.FuncLit:
			return &ast.BasicLit{ValuePos: call.Lparen, Value: "("}
		default:
			return callee
		}
	}
}

// IsAnonymousAlloc reports whether alloc is a composite literal or a call of new, rather than a declared variable.
func (p *Package) IsAnonymousAlloc(alloc *ssa.Alloc) bool {
	nodes := p.ListEnclosingNodes(alloc.Pos())
	if len(nodes) == 0 {
		return false
	}
	switch node := nodes[0].(type) {
	case *ast.CompositeLit:
		return node.Lbrace == alloc.Pos()
	case *ast.CallExpr:
		return node.Lparen == alloc.Pos()
	}
	return false
}

// FindRange returns the range of instr. For a call, that is the name of the callee.
func (p *Package) FindRange(instr ssa.Instruction) ref.Range {
	result := ref.Range{Pos: getPosition(instr), In: p.functions[instr.Parent()].Ref}
	if call := p.FindCallExpr(instr); call != nil {
		name := FindCalleeName(call)
		result.Pos, result.End = name.Pos(), name.End()
	} else if _, isAlloc := instr.(*ssa.Alloc); isAlloc {
		literal, ok := FindInnermost[*ast.CompositeLit](p.ListEnclosingNodes(result.Pos))
		if ok && literal.Lbrace == result.Pos {
			result.Pos, result.End = literal.Pos(), literal.Lbrace
		}
	}
	if !result.Pos.IsValid() {
		result.Pos = result.In.Pos
	}
	return result
}

// FindSiteRange returns the range of an instruction or of a loop's keyword. It is empty for nil.
func (p *Package) FindSiteRange(site *ref.Site) ref.Range {
	switch {
	case site == nil || p.instructions[site.Index] == nil:
		return ref.Range{}
	case site.IsLoop():
		return p.findLoopRange(p.instructions[site.Index])
	}
	return p.FindRange(p.instructions[site.Index])
}

// findLoopRange returns the keyword of the loop statement around instr, or the range of instr if goto makes the loop.
func (p *Package) findLoopRange(instr ssa.Instruction) ref.Range {
	result := p.FindRange(instr)
	for _, node := range p.ListEnclosingNodes(result.Pos) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			result.Pos, result.End = node.Pos(), node.Pos()+token.Pos(len("for"))
			return result
		case *ast.FuncLit:
			return result
		}
	}
	return result
}

// FindTermRange returns where the value t first appears in this package. It is empty if t is nil or appears nowhere.
func (p *Package) FindTermRange(t *term.Term) ref.Range {
	if t == nil || t.Definition == nil {
		return ref.Range{}
	}
	definition := p.GetInstruction(t.Definition)
	if t.Operand == term.LoopOperand {
		return p.findLoopRange(definition)
	}
	result := p.FindRange(definition)
	if expr := p.FindOperandExpr(definition, t.Operand); expr != nil {
		result.Pos, result.End = expr.Pos(), expr.End()
	}
	return result
}

// FindOperandExpr returns the syntax of the operand of instr with the given index, or nil.
func (p *Package) FindOperandExpr(instr ssa.Instruction, index int) ast.Expr {
	nodes := p.ListEnclosingNodes(getPosition(instr))
	if index < 0 || len(nodes) == 0 {
		return nil
	}
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		if instr.Common().Signature().Recv() != nil {
			index--
		}
		if call, ok := FindInnermost[*ast.CallExpr](nodes); ok && index >= 0 && index < len(call.Args) {
			return call.Args[index]
		}
	case *ssa.Lookup:
		if lookup, ok := FindInnermost[*ast.IndexExpr](nodes); ok {
			return lookup.Index
		}
	case *ssa.BinOp:
		if binary, ok := nodes[0].(*ast.BinaryExpr); ok {
			return []ast.Expr{binary.X, binary.Y}[index]
		}
	case *ssa.Store:
		if pair, ok := nodes[0].(*ast.KeyValueExpr); ok {
			return pair.Value
		}
		// The store is positioned at the selected name: identifier, selector, assignment.
		const assignmentDepth = 3
		assignment, ok := FindInnermost[*ast.AssignStmt](nodes[:min(assignmentDepth, len(nodes))])
		if ok && len(assignment.Rhs) == 1 {
			return assignment.Rhs[0]
		}
	}
	return nil
}
