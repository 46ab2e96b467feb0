package dtoleak

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/rule"
)

// conversionChecker reports the unchecked conversions of DTOs, and the incomplete switches over their enums, in an adapter's package.
type conversionChecker struct {
	pass    *rule.Pass
	callees *callee.Classifier
	info    *types.Info
}

// isAdapterPackage reports whether pkg makes outbound calls, or imports a generated client and serves no requests.
func isAdapterPackage(pkg *model.Package, code *model.Code) bool {
	if len(pkg.Calls) > 0 || slices.ContainsFunc(code.Source.ListTypes(), code.Callees.IsAdapter) {
		return true
	}
	isClient := func(declared *types.TypeName) bool {
		return code.Callees.GetTypeFact(declared).Role == callee.ClientType
	}
	return !pkg.HasHandlers && slices.ContainsFunc(code.Callees.ListGeneratedTypes(), isClient)
}

func (c *conversionChecker) checkDeclaration(decl ast.Decl) {
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if len(node.Args) == 1 && c.info.Types[node.Fun].IsType() {
				c.checkConversion(node)
			}
		case *ast.SwitchStmt:
			if node.Tag != nil {
				c.checkSwitch(node)
			}
		}
	}
}

// findDTO returns the generated type of expr, or nil if that is no DTO.
func (c *conversionChecker) findDTO(expr ast.Expr) *types.TypeName {
	if t := c.info.TypeOf(expr); t != nil && c.callees.GetRole(t) == callee.DTOType {
		return typesutil.FindTypeName(t)
	}
	return nil
}

func (c *conversionChecker) checkConversion(conversion *ast.CallExpr) {
	dto, target := c.findDTO(conversion.Args[0]), typesutil.FindTypeName(c.info.TypeOf(conversion.Fun))
	if dto == nil || target == nil {
		return
	}
	if isDomainType := c.callees.HasCorePath(target.Pkg().Path()) && c.callees.GetTypeFact(target).Generator == ""; isDomainType {
		c.pass.Reportf(ref.Range{Pos: conversion.Pos(), End: conversion.End()},
			"the generated %s is converted directly to %s, so a new provider value enters the domain unchecked; map it explicitly",
			typesutil.FormatType(dto.Type(), nil), typesutil.FormatType(target.Type(), nil))
	}
}

func (c *conversionChecker) checkSwitch(stmt *ast.SwitchStmt) {
	enum := c.findDTO(stmt.Tag)
	if enum == nil || !producesValue(stmt) {
		return
	}
	if missing := c.listMissingCases(stmt, c.callees.GetTypeFact(enum)); len(missing) > 0 {
		c.pass.Reportf(ref.Range{Pos: stmt.Pos(), End: stmt.Tag.End()},
			"switch over the generated %s misses %s and has no default, so such a value is not mapped; add the cases or a default that fails",
			typesutil.FormatType(enum.Type(), nil), rule.JoinWords(missing, "and"))
	}
}

// producesValue reports whether stmt returns or assigns something, rather than only acting on a few cases.
func producesValue(stmt *ast.SwitchStmt) bool {
	for node := range ast.Preorder(stmt.Body) {
		if ret, ok := node.(*ast.ReturnStmt); ok && len(ret.Results) > 0 {
			return true
		}
		if assignment, ok := node.(*ast.AssignStmt); ok && assignment.Tok == token.ASSIGN {
			return true
		}
	}
	return false
}

// listMissingCases names the constants of enum that stmt has no case for. A default or a non-constant case may cover any.
func (c *conversionChecker) listMissingCases(stmt *ast.SwitchStmt, enum *callee.TypeFact) []string {
	isCovered := map[string]bool{}
	for _, clause := range stmt.Body.List {
		values := clause.(*ast.CaseClause).List
		if isDefault := values == nil; isDefault {
			return nil
		}
		for _, value := range values {
			constant := c.info.Types[value].Value
			if constant == nil {
				return nil
			}
			isCovered[constant.ExactString()] = true
		}
	}
	var missing []string
	for i, value := range enum.EnumValues {
		if !isCovered[value] {
			missing = append(missing, enum.EnumNames[i])
		}
	}
	return missing
}
