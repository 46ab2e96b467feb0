package valueflow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// evaluateDefinition is the transfer function of the instruction or declaration that defines v.
func (e *Evaluator) evaluateDefinition(v ssa.Value) *term.Term {
	switch v := v.(type) {
	case *ssa.Parameter:
		return e.evaluateParameter(v)
	case *ssa.Global:
		return e.evaluateGlobal(v)
	case *ssa.Alloc:
		return e.evaluateAlloc(v)
	case *ssa.Function:
		return e.evaluateFunction(v, nil)
	case *ssa.MakeClosure:
		return e.evaluateFunction(v.Fn.(*ssa.Function), v)
	case *ssa.FreeVar, *ssa.FieldAddr, *ssa.IndexAddr:
		return e.evaluatePointee(v, nil)
	case *ssa.Field:
		return e.Evaluate(v.X).SelectField(e.GetFieldRef(v.X.Type(), v.Field).Selector)
	case *ssa.UnOp:
		return e.evaluateUnary(v)
	case *ssa.BinOp:
		if typesutil.IsBasic(v.Type(), types.IsBoolean) {
			return term.Unknown
		}
		return term.NewBinary(term.Operator(v.Op), e.Evaluate(v.X), e.Evaluate(v.Y), isInteger(v))
	case *ssa.Phi:
		return term.Join(term.Map(v.Edges, e.Evaluate)...)
	case *ssa.Call:
		if e.isChainedSetter(v) {
			return e.Load(e.ComputeAccessPath(v), nil)
		}
		return e.EvaluateResult(v, 0)
	case *ssa.Extract:
		return e.evaluateExtract(v)
	case *ssa.MakeInterface:
		if e.callees.IsInProcessClient(v.X.Type(), v.Type()) {
			return e.EvaluateAsInterface(v.X).MapAlternatives(func(client *term.Term) *term.Term { return client.WithFlags(term.InProcess) })
		}
		return e.EvaluateAsInterface(v.X)
	case *ssa.ChangeInterface:
		return e.EvaluateAsInterface(v.X)
	case *ssa.ChangeType:
		if types.IsInterface(v.Type()) {
			return e.EvaluateAsInterface(v.X)
		}
		return e.Evaluate(v.X)
	case *ssa.Convert:
		return e.evaluateConversion(v)
	case *ssa.MultiConvert, *ssa.TypeAssert, *ssa.Slice:
		return e.Evaluate(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Index:
		return e.Evaluate(v.X).SelectElement()
	case *ssa.Lookup:
		if !ssautil.Is[*ssa.Const](v.Index) && isMapOfStrings(v.X.Type()) {
			// A string that is looked up by run-time data is run-time data.
			return term.Join(e.evaluateElement(v.X), term.Unknown)
		}
		return e.evaluateElement(v.X)
	case *ssa.MakeMap, *ssa.MakeSlice:
		return term.NewList(nil)
	case *ssa.MakeChan:
		return term.NewUninterpretedCall(term.ChannelKey, []*term.Term{e.EvaluateOperand(v.Size, v, 1)}, e.source.GetSite(v))
	}
	return term.Unknown
}

func isInteger(v ssa.Value) bool { return typesutil.IsBasic(v.Type(), types.IsInteger) }

func isMapOfStrings(t types.Type) bool {
	entries, ok := t.Underlying().(*types.Map)
	return ok && typesutil.IsBasic(entries.Elem(), types.IsString)
}

func (e *Evaluator) evaluateConversion(conversion *ssa.Convert) *term.Term {
	operand := e.Evaluate(conversion.X)
	if isTruncating := isInteger(conversion) && !isInteger(conversion.X); isTruncating && operand.Op == term.OpNumber {
		return term.NewBinary(term.Divide, operand, term.NewNumber(1), true)
	}
	return operand
}

func (e *Evaluator) evaluateParameter(param *ssa.Parameter) *term.Term {
	owner := e.source.GetFunc(param.Parent())
	result := term.Term{Op: term.OpParam, Name: owner.Ref.ID, Index: slices.Index(param.Parent().Params, param), Func: owner.Ref}
	if typesutil.IsScalar(param.Type()) {
		result.Flags = term.Scalar
	}
	return term.New(result)
}

func (e *Evaluator) evaluateGlobal(global *ssa.Global) *term.Term {
	variable, _ := global.Object().(*types.Var)
	if variable == nil {
		return term.Unknown
	}
	result := term.Term{Op: term.OpGlobal, Name: variable.Pkg().Path() + "." + variable.Name(), Var: e.source.GetVarRef(variable)}
	if typesutil.IsError(variable.Type()) {
		result.Flags = term.Sentinel
	}
	if e.linkMode != nil {
		e.markComponentVar(result.Var, variable)
	} else if variable.Pkg() != e.source.Pass.Pkg {
		if imported := e.source.ImportSummary(variable); imported != nil {
			result.StoredValue = imported.Summary.Results[0]
		}
	}
	return term.New(result)
}

func (e *Evaluator) evaluateAlloc(alloc *ssa.Alloc) *term.Term {
	if !typesutil.HasUnderlying[*types.Struct](typesutil.Deref(alloc.Type())) {
		return term.Zero
	}
	_, key := typesutil.LookupTypeSpec(alloc.Type())
	site := e.source.GetSite(alloc)
	if e.linkMode != nil && e.callees.IsComponent(alloc.Type()) {
		return newLinkLeaf(term.Term{Op: term.OpAlloc, Type: e.callees.GetTypeRef(alloc.Type())}, site)
	}
	return term.New(term.Term{
		Op: term.OpObject, Name: key, Definition: site, Operand: term.NoOperand, Site: site, Type: e.callees.GetTypeRef(alloc.Type()),
	})
}

// evaluateFunction returns fn as a value. Closure is nil unless it binds free variables or a receiver.
func (e *Evaluator) evaluateFunction(fn *ssa.Function, closure *ssa.MakeClosure) *term.Term {
	result := term.Term{Op: term.OpFunc}
	if closure != nil {
		site := e.source.GetSite(closure)
		result.Definition, result.Site, result.Operand = site, site, term.NoOperand
	}
	body := e.source.GetFunc(fn)
	if declared, ok := fn.Object().(*types.Func); ok {
		symbol := e.callees.GetSymbol(declared)
		body, result.Name, result.Symbol = symbol.Body, symbol.Key, e.callees.NameSymbol(symbol)
		if closure != nil {
			result.Args = []*term.Term{e.Evaluate(closure.Bindings[0])}
		}
	}
	if body != nil {
		result.Name, result.Body, result.Func = body.Summary.Owner, body.Summary.ID, body.Ref
	}
	return term.New(result)
}

// evaluatePointee returns what address points to at the instruction load, or after all writes if that is nil.
func (e *Evaluator) evaluatePointee(address ssa.Value, load ssa.Instruction) *term.Term {
	switch address := address.(type) {
	case *ssa.IndexAddr:
		element := e.Evaluate(address.X).SelectElement()
		if !ssautil.Is[*ssa.Const](address.Index) && typesutil.IsDuration(address.Type()) {
			// A delay that is taken from a list need not be the same each time.
			return term.Join(element, term.Unknown)
		}
		return element
	case *ssa.FieldAddr:
		if load == nil {
			load = address
		}
	}
	path := e.ComputeAccessPath(address)
	if ssautil.Is[*ssa.FreeVar](path.Root) {
		return term.Unknown
	}
	path.IsIndirect = true
	return e.Load(path, load)
}

func (e *Evaluator) evaluateUnary(v *ssa.UnOp) *term.Term {
	switch v.Op {
	case token.MUL:
		pointee := e.evaluatePointee(v.X, v)
		isVariable := pointee.Op == term.OpField || pointee.Op == term.OpGlobal
		if isVariable && typesutil.HasUnderlying[*types.Struct](v.Type()) {
			return pointee.WithFlags(term.Copied)
		}
		return pointee
	case token.SUB:
		return term.NewBinary(term.Subtract, term.NewNumber(0), e.Evaluate(v.X), isInteger(v))
	}
	return term.Unknown
}

// evaluateElement returns an element of a map or string. An empty one may be filled through an alias.
func (e *Evaluator) evaluateElement(collection ssa.Value) *term.Term {
	element := e.Evaluate(collection).SelectElement()
	if element.Op == term.OpZero {
		return term.Unknown
	}
	return element
}

func (e *Evaluator) evaluateExtract(v *ssa.Extract) *term.Term {
	const rangeValueIndex = 2
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		return e.EvaluateResult(tuple, v.Index)
	case *ssa.TypeAssert, *ssa.Lookup:
		if v.Index == 0 {
			return e.Evaluate(tuple)
		}
	case *ssa.Next:
		if iterator, ok := tuple.Iter.(*ssa.Range); ok && v.Index == rangeValueIndex {
			return e.evaluateElement(iterator.X)
		}
	}
	return term.Unknown
}

// EvaluateAsInterface is Evaluate, annotated with what the static type of v shows before an interface hides it.
func (e *Evaluator) EvaluateAsInterface(v ssa.Value) *term.Term {
	if typesutil.FindTypeName(v.Type()) == nil {
		return e.Evaluate(v)
	}
	spec, key := typesutil.LookupTypeSpec(v.Type())
	sendMethod := e.FindSendMethod(v.Type())
	return e.Evaluate(v).MapAlternatives(func(t *term.Term) *term.Term {
		typed := *t
		if !types.IsInterface(v.Type()) {
			typed.Type = e.callees.GetTypeRef(v.Type())
		}
		if spec.Is(catalog.PolicyType) && typed.Policy == 0 {
			typed.Policy = spec.Policy
		}
		if spec.Has(catalog.StatefulBackoff) {
			typed.Flags |= term.StatefulBackoff
		}
		if t.Op == term.OpZero && typesutil.HasUnderlying[*types.Struct](v.Type()) {
			typed.Op, typed.Name = term.OpObject, key
		}
		if sendMethod != nil && t.Op != term.OpFunc {
			return typed.WithField(term.Field{Name: term.SendMethodField, Value: sendMethod})
		}
		return &typed
	})
}

// FindSendMethod returns the RoundTrip or Do method of a first-party concrete type, or nil.
func (e *Evaluator) FindSendMethod(t types.Type) *term.Term {
	if types.IsInterface(t) {
		return nil
	}
	sendMethod, ok := e.sendMethods[t]
	if ok {
		return sendMethod
	}
	for _, name := range []string{catalog.RoundTripMethod, catalog.DoMethod} {
		found, indexes, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if method, ok := found.(*types.Func); ok && len(indexes) == 1 && typesutil.HasRoundTripSignature(method.Signature()) {
			if body := e.callees.GetSymbol(method).Body; body != nil {
				sendMethod = body.NewTerm()
			}
		}
	}
	e.sendMethods[t] = sendMethod
	return sendMethod
}
