package model

import (
	"fmt"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// maxFactTextLength bounds a string constant in a fact. A longer one is no URL, method or name.
const maxFactTextLength = 200

// copier copies terms into one fact, without their references to this package's code.
type copier struct {
	*exporter
	// id is the prefix of the IDs of the bodies that it exports.
	id        string
	bodyCount int
	budget    int
	// owners are the functions whose parameters the fact may refer to.
	owners []string
}

func (x *exporter) newCopier(id string, budget int) *copier {
	return &copier{exporter: x, id: id, budget: budget}
}

func (c *copier) copyTerm(t *term.Term) *term.Term {
	initialBudget := c.budget
	if c.budget--; c.budget < 0 {
		return term.Truncated
	}
	if t.Op == term.OpParam && !slices.Contains(c.owners, t.Name) {
		return c.copyForeignParam(t)
	}
	copied := term.Term{Op: t.Op, Flags: t.Flags, Policy: t.Policy, Index: t.Index, Number: t.Number, Name: t.Name, Text: t.Text}
	if len(copied.Text) > maxFactTextLength {
		copied.Op, copied.Text = term.OpUnknown, ""
	}
	args := t.Args
	if t.Op == term.OpCall && t.Spec().Is(catalog.WrapsError) {
		// The text of an error matters to no caller.
		args = slices.DeleteFunc(slices.Clone(term.NewList(args).Args), (*term.Term).IsConstant)
	}
	copied.Args = term.Map(args, c.copyTerm)
	if isUnknownCall := t.Op == term.OpCall && t.Name == "" && !t.Is(term.GeneratedClient); isUnknownCall && !slices.ContainsFunc(copied.Args, mayShapeResult) {
		c.budget, copied.Args = initialBudget-1, nil
	}
	for _, field := range t.Fields {
		if t.Op == term.OpObject && field.Value.Op == term.OpUnknown && field.Key == "" && !catalog.IsIdempotencyKey(field.Name) {
			copied.Flags |= term.Partial
			continue
		}
		field.Value = c.copyTerm(field.Value)
		copied.Fields = append(copied.Fields, field)
	}
	switch body := c.Source.FindBody(t); {
	case body != nil:
		if slices.Contains(c.owners, body.Summary.Owner) {
			return &term.Term{}
		}
		if len(c.owners) > maxNestedBodies {
			return term.Truncated
		}
		exported := c.copySummary(body, t.Captured)
		c.bodyCount++
		exported.ID = fmt.Sprintf("%s#%d", c.id, c.bodyCount)
		copied.Body, c.bodies[exported.ID] = exported.ID, exported
	case t.StoredValue != nil:
		copied.StoredValue = c.reuseTerm(t.StoredValue)
	case c.Source.IsLocalVar(t.Var) && (t.Op == term.OpField || t.Op == term.OpGlobal):
		copied.StoredValue = c.reuseTerm(c.exportStoredValue(c.Source.GetVariable(t.Var)))
	}
	copied.Size = initialBudget - c.budget
	return term.New(copied)
}

// copyForeignParam replaces a parameter that the fact cannot refer to by what the package passes for it.
func (c *copier) copyForeignParam(param *term.Term) *term.Term {
	owner := c.Source.GetFuncByRef(param.Func)
	if owner != nil && c.budget > maxStoredValueTerms/2 && c.mattersToCallers(owner.SSA.Params[param.Index].Type()) {
		return c.copyTerm(c.Values.Resolve(param))
	}
	return &term.Term{Policy: param.Policy}
}

// reuseTerm returns t, which is already in exported form, or Truncated if it does not fit the budget.
func (c *copier) reuseTerm(t *term.Term) *term.Term {
	if t == nil {
		return nil
	}
	if c.budget < t.Size {
		return term.Truncated
	}
	c.budget -= t.Size
	return t
}

// exportStoredValue copies what the package stores in variable, once for all facts. It returns nil if callers have no use for that.
func (x *exporter) exportStoredValue(variable *types.Var) *term.Term {
	value, ok := x.storedValues[variable]
	if ok {
		return value
	}
	x.storedValues[variable] = nil
	if !x.mattersToCallers(variable.Type()) {
		return nil
	}
	stored := x.Values.Resolve(x.Values.JoinStoredValues(variable))
	if stored.IsFixed() || !typesutil.IsScalar(variable.Type()) && (stored.Op != term.OpUnknown || stored.IsTruncated()) {
		// Fields of different structs can share a name, but not a line too.
		position := x.Source.Pass.Fset.Position(variable.Pos())
		id := fmt.Sprintf("%s.%s@%s:%d", variable.Pkg().Path(), variable.Name(), filepath.Base(position.Filename), position.Line)
		x.storedValues[variable] = x.newCopier(id, maxStoredValueTerms).copyTerm(stored)
	}
	return x.storedValues[variable]
}

// mattersToCallers reports whether a value of type t can change a caller's findings.
func (x *exporter) mattersToCallers(t types.Type) bool {
	t = typesutil.StripSlice(t)
	if typesutil.IsBasic(t, types.IsNumeric|types.IsString) || typesutil.IsFunc(t) || typesutil.HasUnderlying[*types.Chan](t) {
		return true
	}
	spec, _ := typesutil.LookupTypeSpec(t)
	doMethod, _, _ := types.LookupFieldOrMethod(t, true, nil, catalog.DoMethod)
	mayHoldPolicy := typesutil.IsLibraryType(t) && !typesutil.IsScalar(t) && (types.IsInterface(t) || x.Callees.GetContainedPolicyKinds(t) != 0)
	return spec != nil || doMethod != nil || mayHoldPolicy || x.Callees.IsPolicyType(t) || x.Callees.IsGeneratedClient(t) || callee.IsSDKSetting(t)
}

// mayShapeResult reports whether arg, an argument of an unknown function, says something about its result.
func mayShapeResult(arg *term.Term) bool {
	isKey := func(field term.Field) bool { return catalog.IsIdempotencyKey(field.Name) }
	return arg.Contains(func(t *term.Term) bool {
		mayBeAddress := t.Op == term.OpParam && t.Is(term.Scalar) || strings.Contains(t.Text, "/")
		return t.Spec() != nil || t.Op == term.OpFunc || mayBeAddress || slices.ContainsFunc(t.Fields, isKey)
	})
}

// isInformative reports whether value tells a caller more than that it is built from the arguments.
func isInformative(value *term.Term) bool {
	isPassedThrough := func(t *term.Term) bool {
		return t.Op == term.OpParam || t.Op == term.OpField && t.HasFreeVars || t.Op == term.OpText || t.Op == term.OpBinary
	}
	if value.Op == term.OpNumber || slices.ContainsFunc(value.Alternatives(), isPassedThrough) {
		return true
	}
	isSetting := func(field term.Field) bool { return field.Value.Op == term.OpNumber || field.Value.Op == term.OpParam }
	return value.Contains(func(t *term.Term) bool {
		switch spec := t.Spec(); t.Op {
		case term.OpFunc, term.OpError, term.OpResponse, term.OpApply, term.OpUpdate:
			return true
		case term.OpObject:
			return spec != nil || t.Is(term.InProcess) || slices.ContainsFunc(t.Fields, isSetting)
		case term.OpCall:
			isLibraryValue := spec != nil && !spec.Is(catalog.WrapsError) && !spec.Is(catalog.ReadsClock)
			return isLibraryValue || t.Is(term.GeneratedClient) || t.Name == term.ChannelKey
		}
		return false
	})
}
