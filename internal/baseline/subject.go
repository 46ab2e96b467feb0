package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// maxTokens is the number of a subject's tokens that are hashed.
const maxTokens = 64

// identifySubjects fills in In, At and Code for the sorted findings of one file, in one walk.
// It uses only where a finding starts, so that a later release may widen or narrow a range.
func identifySubjects(text string, findings []Finding) []Identity {
	identities := make([]Identity, len(findings))
	// Findings outside a partial tree are distinguished only by their count.
	file := parseText(text)
	var lineOffsets []int
	offset := 0
	for line := range strings.Lines(text) {
		lineOffsets, offset = append(lineOffsets, offset), offset+len(line)
	}
	positions := make([]token.Pos, len(findings))
	for i, f := range findings {
		positions[i] = file.FileEnd
		if f.Line >= 1 && f.Line <= len(lineOffsets) {
			positions[i] = file.FileStart + token.Pos(lineOffsets[f.Line-1]+max(f.Column-1, 0))
		}
	}
	findInRange := func(from, to token.Pos) []Identity {
		first, _ := slices.BinarySearch(positions, from)
		last, _ := slices.BinarySearch(positions, to)
		return identities[first:max(first, last)]
	}
	// Inner nodes are visited later, so they override outer ones.
	assignSubject := func(node ast.Node, subject string) {
		enclosed := findInRange(node.Pos(), node.End())
		if subject == "" || len(enclosed) == 0 {
			return
		}
		code := hashNode(text, file, node)
		for i := range enclosed {
			enclosed[i].At, enclosed[i].Code = subject, code
		}
	}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		inside := findInRange(node.Pos(), node.End())
		if len(inside) == 0 {
			return false
		}
		if name := getDeclarationName(node, len(stack)); name != "" {
			for i := range inside {
				inside[i].In = name
			}
		}
		if !isChained(node, stack) {
			assignSubject(node, getSubjectName(node))
		}
		return true
	})
	for _, group := range file.Comments {
		for _, comment := range group.List {
			words := strings.Fields(strings.ToValidUTF8(comment.Text, "?"))
			assignSubject(comment, strings.Join(words[:min(len(words), 2)], " "))
		}
	}
	return identities
}

// getDeclarationName names a top-level declaration, which lies at most two nodes below the file.
func getDeclarationName(node ast.Node, depth int) string {
	if depth > 2 {
		return ""
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv.NumFields() > 0 {
			return getShortName(node.Recv.List[0].Type) + "." + node.Name.Name
		}
		return node.Name.Name
	case *ast.TypeSpec:
		return node.Name.Name
	case *ast.ValueSpec:
		return node.Names[0].Name
	}
	return ""
}

// getSubjectName returns the name of a node that can be a finding's subject. For other nodes it returns "",
// and the enclosing subject applies.
func getSubjectName(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CallExpr:
		return getShortName(node.Fun) + "()"
	case *ast.CompositeLit:
		return getShortName(node.Type) + "{}"
	case *ast.KeyValueExpr:
		return getShortName(node.Key) + ":"
	case *ast.IndexExpr:
		return getShortName(node.X) + "[]"
	case *ast.AssignStmt:
		return getShortName(node.Lhs[0]) + " ="
	case *ast.ValueSpec:
		return node.Names[0].Name + " ="
	case *ast.Field:
		if len(node.Names) > 0 {
			return node.Names[0].Name
		}
		return getShortName(node.Type)
	case *ast.ImportSpec:
		return "import " + strings.Trim(node.Path.Value, "\"`")
	case *ast.ForStmt, *ast.RangeStmt:
		return "for"
	case *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return "switch"
	case *ast.ReturnStmt:
		return "return"
	case *ast.FuncDecl:
		return "func"
	case *ast.TypeSpec:
		return "type"
	}
	return ""
}

// isChained reports whether node is an inner call of a method chain, as R() is in client.R().Post(url), or the
// type arguments of a call or literal. The outer expression starts at the same position and is the subject.
func isChained(node ast.Node, stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		if parent.Pos() != node.Pos() {
			break
		}
		switch parent.(type) {
		case *ast.CallExpr, *ast.CompositeLit:
			return true
		}
	}
	return false
}

// getShortName returns the last two names of expr, such as "client.Do" for a.client.Do, so that it is
// independent of the receiver's name.
func getShortName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		switch operand := ast.Unparen(expr.X).(type) {
		case *ast.Ident:
			return operand.Name + "." + expr.Sel.Name
		case *ast.SelectorExpr:
			return operand.Sel.Name + "." + expr.Sel.Name
		}
		return expr.Sel.Name
	case *ast.ParenExpr:
		return getShortName(expr.X)
	case *ast.StarExpr:
		return getShortName(expr.X)
	case *ast.IndexExpr:
		return getShortName(expr.X)
	case *ast.IndexListExpr:
		return getShortName(expr.X)
	case *ast.CallExpr:
		return getShortName(expr.Fun)
	}
	return ""
}

// hashNode hashes the code of node, in file, which was parsed from text.
func hashNode(text string, file *ast.File, node ast.Node) string {
	start := min(max(node.Pos(), file.FileStart), file.FileEnd)
	return hashTokens(text[start-file.FileStart : min(max(node.End(), start), file.FileEnd)-file.FileStart])
}

// hashTokens hashes code without what formatters change: whitespace, comments, commas and semicolons.
func hashTokens(code string) string {
	code = code[:min(len(code), 64*maxTokens)]
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var tokens []string
	for len(tokens) < maxTokens {
		_, kind, text := lexer.Scan()
		if kind == token.EOF {
			break
		}
		if !kind.IsLiteral() {
			text = kind.String()
		}
		if kind != token.COMMA && kind != token.SEMICOLON {
			tokens = append(tokens, text)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(tokens, " ")))
	return hex.EncodeToString(sum[:4])
}
