package effects

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// featureScanner is a flow-insensitive scan for the names, fields and constants that the catalog gives a meaning.
type featureScanner struct {
	source  *source.Package
	callees *callee.Classifier
	values  *valueflow.Evaluator

	hasKeyField map[*types.TypeName]bool
	// tableFeatures holds what the package's slices and maps of errors refer to. It is nil until its first use.
	tableFeatures map[types.Object]catalog.EffectSet
}

func newFeatureScanner(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator) *featureScanner {
	return &featureScanner{source: pkg, callees: callees, values: values, hasKeyField: map[*types.TypeName]bool{}}
}

// FindReferencedFeatures returns the features that instr refers to, apart from its constant and global operands.
func (s *Summarizer) FindReferencedFeatures(instr ssa.Instruction) catalog.EffectSet {
	return s.features.scanInstruction(instr)
}

func (f *featureScanner) scanFunction(fn *ssa.Function) catalog.EffectSet {
	var features catalog.EffectSet
	var operands []*ssa.Value
	for instr := range ssautil.Instructions(fn) {
		features |= f.scanInstruction(instr) | f.scanDecision(instr)
		operands = instr.Operands(operands[:0])
		for _, operand := range operands {
			switch v := (*operand).(type) {
			case *ssa.Const:
				features |= scanText(ssautil.GetConstantText(v), instr) | scanProgressTest(v, instr)
			case *ssa.Global:
				if typesutil.IsError(typesutil.Deref(v.Type())) && catalog.IsProgressState(v.Name()) {
					features |= catalog.ChecksProgress
				}
				if v.Object() != nil && !isOnlyReturned(instr) {
					features |= scanObject(v.Object()) | f.getTableFeatures(v.Object())
				} else if catalog.IsConflict(v.Name()) {
					features |= catalog.ChecksTxConflict
				}
			}
		}
	}
	return features
}

// isOnlyReturned reports whether load reads an error that becomes the function's result, and is not tested.
func isOnlyReturned(load ssa.Instruction) bool {
	value, ok := load.(ssa.Value)
	if !ok || !typesutil.IsError(value.Type()) {
		return false
	}
	return !slices.ContainsFunc(ssautil.ListReferrers(value), func(user ssa.Instruction) bool {
		store, isStore := user.(*ssa.Store)
		setsResult := isStore && ssautil.Is[*ssa.Alloc](store.Addr)
		return !setsResult && !ssautil.Is[*ssa.Return](user)
	})
}

func (f *featureScanner) getTableFeatures(variable types.Object) catalog.EffectSet {
	if f.tableFeatures == nil {
		f.tableFeatures = map[types.Object]catalog.EffectSet{}
		for _, initializer := range f.source.Pass.TypesInfo.InitOrder {
			if table, ok := initializer.Rhs.(*ast.CompositeLit); ok && len(table.Elts) <= term.MaxItems {
				f.tableFeatures[initializer.Lhs[0]] = f.scanTable(table)
			}
		}
	}
	return f.tableFeatures[variable]
}

func (f *featureScanner) scanTable(table *ast.CompositeLit) catalog.EffectSet {
	var features catalog.EffectSet
	info := f.source.Pass.TypesInfo
	for _, element := range table.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Key
		}
		if value := info.Types[element].Value; value != nil && catalog.IsConflict(value.ExactString()) {
			features |= catalog.ChecksTxConflict
		}
		if qualified, ok := element.(*ast.SelectorExpr); ok {
			element = qualified.Sel
		}
		if name, ok := element.(*ast.Ident); ok && info.Uses[name] != nil {
			features |= scanObject(info.Uses[name])
		}
	}
	return features
}

// scanObject returns the meaning of a reference to a package-level variable or type.
func scanObject(object types.Object) catalog.EffectSet {
	var features catalog.EffectSet
	if catalog.IsConflict(object.Name()) {
		features = catalog.ChecksTxConflict
	}
	switch spec, _ := catalog.Lookup(typesutil.GetPackagePath(object), "", object.Name()); {
	case spec.Is(catalog.RejectionError):
		features |= catalog.ChecksRejection
	case spec != nil:
		features |= spec.Effects
	}
	return features
}

func scanType(t types.Type) catalog.EffectSet {
	// errors.As receives a pointer to a pointer.
	if declared := typesutil.FindTypeName(typesutil.Deref(t)); declared != nil {
		return scanObject(declared)
	}
	return 0
}

func scanText(text string, user ssa.Instruction) catalog.EffectSet {
	comparesMethod := ssautil.Is[*ssa.BinOp](user) && slices.Contains(catalog.HTTPMethods, text)
	switch {
	case text == "":
	case comparesMethod, catalog.IsIdempotencyKey(text):
		return catalog.UsesIdempotencyKey
	case len(text) > len("create table") && catalog.SchemaChange.MatchString(text):
		return catalog.DatabaseSetup
	case catalog.IsConflict(text):
		return catalog.ChecksTxConflict
	case catalog.IsRetryAfter(text):
		return catalog.ReadsRetryAfter
	}
	return 0
}

// scanProgressTest returns ChecksProgress if user compares a value with literal, and that is a state of a remote job.
func scanProgressTest(literal *ssa.Const, user ssa.Instruction) catalog.EffectSet {
	if comparison, ok := user.(*ssa.BinOp); !ok || !ssautil.IsComparison(comparison.Op) || literal.Value == nil {
		return 0
	}
	declared, text := typesutil.FindTypeName(literal.Type()), ssautil.GetConstantText(literal)
	if text != "" && catalog.IsProgressState(text) || declared != nil && catalog.ProgressType.MatchString(declared.Name()) {
		return catalog.ChecksProgress
	}
	return 0
}

func (f *featureScanner) scanInstruction(instr ssa.Instruction) catalog.EffectSet {
	switch instr := instr.(type) {
	case *ssa.FieldAddr:
		return f.scanField(instr.X.Type(), instr.Field, instr)
	case *ssa.Field:
		return f.scanField(instr.X.Type(), instr.Field, instr)
	case *ssa.Alloc:
		return scanType(instr.Type())
	case *ssa.TypeAssert:
		return scanType(instr.AssertedType)
	case *ssa.Send, *ssa.Select, *ssa.Go:
		// Another goroutine does the work.
		return catalog.Unknown
	case ssa.CallInstruction:
		return f.scanArguments(instr.Common())
	}
	return 0
}

func (f *featureScanner) scanArguments(call *ssa.CallCommon) catalog.EffectSet {
	var features catalog.EffectSet
	symbol := f.callees.FindCallee(call)
	isUnknown := symbol == nil || symbol.Effects.Has(catalog.Unknown)
	isUnlistedPure := symbol != nil && symbol.Effects == catalog.Pure && symbol.Spec == nil
	for _, arg := range call.Args {
		arg = ssautil.StripConversions(arg)
		if f.mayCarryKey(arg) {
			features |= catalog.UsesIdempotencyKey
		}
		if isUnknown && typesutil.IsResponse(arg.Type()) {
			features |= catalog.ReadsStatusCode
		}
		// An encoder is as pure as the stream that it writes to.
		if isUnlistedPure && isStream(arg.Type()) && !f.isInboundBody(arg) {
			features |= catalog.Unknown
		}
	}
	return features
}

// mayCarryKey reports whether v is a struct with an idempotency key field that is filled elsewhere.
func (f *featureScanner) mayCarryKey(v ssa.Value) bool {
	declared := typesutil.FindTypeName(v.Type())
	if declared == nil {
		return false
	}
	hasField, ok := f.hasKeyField[declared]
	if !ok {
		hasField = slices.ContainsFunc(typesutil.ListFields(v.Type()), func(field *types.Var) bool {
			return catalog.IsIdempotencyKey(field.Name()) && !typesutil.IsBasic(field.Type(), types.IsBoolean)
		})
		f.hasKeyField[declared] = hasField
	}
	if !hasField {
		return false
	}
	value := f.values.Evaluate(v)
	isFullyKnown := (value.Op == term.OpObject || value.Op == term.OpZero) && !value.Is(term.Partial)
	return !isFullyKnown
}

// isInboundBody reports whether stream is the body of the request that a handler serves.
func (f *featureScanner) isInboundBody(stream ssa.Value) bool {
	request := f.values.Evaluate(stream).Root()
	if request.Op != term.OpParam || request.Func == nil || !request.Func.IsHandler {
		return false
	}
	return typesutil.IsRequest(f.source.GetFuncByRef(request.Func).SSA.Params[request.Index].Type())
}

// isStream reports whether t is a reader, writer or connection interface, which may lead anywhere.
func isStream(t types.Type) bool {
	declared := typesutil.FindTypeName(t)
	return declared != nil && types.IsInterface(t) && slices.Contains(catalog.StreamPackages, declared.Pkg().Path())
}

func (f *featureScanner) scanField(owner types.Type, index int, access ssa.Value) catalog.EffectSet {
	field := f.values.GetFieldRef(owner, index)
	spec := catalog.LookupKey(field.Key)
	if spec == nil {
		switch {
		case catalog.IsIdempotencyKey(field.Name):
			return catalog.UsesIdempotencyKey
		case f.callees.GetFieldStatus(field.Name, owner) != 0:
			return catalog.ReadsStatusCode
		case catalog.IsRetryAfter(field.Name):
			return catalog.ReadsRetryAfter
		case typesutil.IsBasic(typesutil.Deref(access.Type()), types.IsBoolean) && catalog.IsProgressState(field.Name):
			return catalog.ChecksProgress
		}
		return 0
	}
	isStored := slices.ContainsFunc(ssautil.ListReferrers(access), func(user ssa.Instruction) bool {
		store, ok := user.(*ssa.Store)
		return ok && store.Addr == access
	})
	switch {
	case spec.Role(0) == catalog.Body && isStored:
		return catalog.ResetsBody
	case spec.Role(0) == catalog.Method && !isStored && feedsDecision(access):
		return catalog.UsesIdempotencyKey
	}
	return spec.Effects
}

// feedsDecision reports whether the value at address is compared, looked up or passed to a predicate.
func feedsDecision(address ssa.Value) bool {
	return ssautil.WalkUses(address, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		if used == address {
			return ssautil.Follow
		}
		if result, ok := user.(ssa.Value); ok && typesutil.IsBasic(result.Type(), types.IsBoolean) {
			return ssautil.Stop
		}
		return ssautil.Skip
	})
}
