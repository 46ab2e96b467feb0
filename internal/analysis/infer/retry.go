package infer

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
)

// retryLoop is a counted loop whose counter or limit is named after attempts.
type retryLoop struct {
	file  *resolve.File
	body  *ast.BlockStmt
	limit ast.Expr
	// offset is the iteration count minus limit.
	offset int
}

// classifyLoop returns nil unless statement is "for i := start; i < limit; ...", the same with "<=", or
// "for range limit", and counts attempts. The names distinguish a retry from a loop over pages or batches.
func (c *collector) classifyLoop(statement ast.Node) *retryLoop {
	loop := &retryLoop{file: c.file}
	var counter ast.Expr
	switch statement := statement.(type) {
	case *ast.RangeStmt:
		if statement.Value != nil {
			return nil
		}
		loop.body, loop.limit, counter = statement.Body, statement.X, statement.Key
	case *ast.ForStmt:
		condition, ok := statement.Cond.(*ast.BinaryExpr)
		if !ok || condition.Op != token.LSS && condition.Op != token.LEQ {
			return nil
		}
		loop.body, loop.limit, counter = statement.Body, condition.Y, condition.X
		initializer, _ := resolve.FindInitializer(statement.Init, getTargetName(counter))
		start, isConstant := c.file.ResolveInteger(initializer)
		if !isConstant {
			return nil
		}
		if loop.offset = -start; condition.Op == token.LEQ {
			loop.offset++
		}
	}
	if !attemptName.MatchString(getTargetName(counter)) && !attemptName.MatchString(getTargetName(loop.limit)) {
		return nil
	}
	return loop
}

// describeRetry evaluates the limit of loop, which may be nil: a constant, or a field with a constant default.
func (s *scope) describeRetry(loop *retryLoop) Retry {
	if loop == nil {
		return Retry{}
	}
	retry := Retry{Present: true}
	if limit, isConstant := loop.file.ResolveInteger(loop.limit); isConstant {
		retry.Attempts = limit + loop.offset
		return retry
	}
	field, ok := newNode(loop.file.ResolveReference(loop.limit))
	if !ok || field.kind != fieldNode || !s.engine.getLibrary(field.getFile()).isSearchable() {
		return retry
	}
	var defaults []int
	hasOtherStore := false
	for declared, value := range s.listStores(field) {
		switch limit, isConstant := declared.File.ResolveInteger(value); {
		case isConstant:
			defaults = append(defaults, limit)
		case isOptionArgument(declared, value):
			option := Function{declared.File.Package.Path, declared.Receiver, declared.Names[0]}
			retry.Option, retry.OptionOffset = cmp.Or(retry.Option, option), loop.offset
		case !field.isDenotedBy(declared.File.ResolveReference(value)): // a copy adds no value
			hasOtherStore = true
		}
	}
	if len(defaults) == 0 && !hasOtherStore {
		defaults = []int{0}
	}
	if defaults = slices.Compact(defaults); len(defaults) == 1 {
		retry.Attempts = defaults[0] + loop.offset
	}
	return retry
}

// isOptionArgument reports whether value is the only parameter of the exported function declared.
func isOptionArgument(declared *resolve.Declaration, value ast.Expr) bool {
	function, ok := declared.GetSyntax().(*ast.FuncDecl)
	return ok && function.Name.IsExported() && function.Type.Params.NumFields() == 1 &&
		declared.File.ResolveReference(value).Local == function.Type.Params.List[0]
}
