package model

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// The bounds on one fact. A term past them is term.Truncated in other packages.
const (
	maxFactTerms        = 600
	maxStoredValueTerms = 150
	// termsPerEffect is what each further effect adds to the budget.
	termsPerEffect  = 75
	maxFactEffects  = 64
	maxNestedBodies = 3
)

// exporter writes the facts of one package.
type exporter struct {
	*Code
	// storedValues holds the exported form of what the package stores in each field or variable, or nil.
	storedValues map[*types.Var]*term.Term
	// bodies holds the exported summaries of function values by ID.
	bodies map[string]*summary.Func
}

func exportSummaries(code *Code) {
	pass := code.Source.Pass
	x := &exporter{Code: code, storedValues: map[*types.Var]*term.Term{}, bodies: map[string]*summary.Func{}}
	for _, fn := range code.Source.Functions {
		if object := fn.SSA.Object(); object != nil && object.Exported() && !code.Source.IsMain() {
			exported := x.newCopier(fn.Ref.ID, maxFactTerms).copySummary(fn, nil)
			exported.ID = fn.Ref.ID
			x.addLifetimes(exported, fn)
			pass.ExportObjectFact(object, x.newFact(exported))
			x.exportRegistryKeys(fn, exported)
		}
	}
	for _, name := range pass.Pkg.Scope().Names() {
		variable, ok := pass.Pkg.Scope().Lookup(name).(*types.Var)
		if !ok || !variable.Exported() || typesutil.IsScalar(variable.Type()) || code.Source.FindFile(variable.Pos()) == nil {
			continue
		}
		if value := code.Values.JoinStoredValues(variable); isInformative(value) {
			id := pass.Pkg.Path() + "." + name
			pass.ExportObjectFact(variable, x.newFact(&summary.Func{ID: id, Results: []*term.Term{x.newCopier(id, maxFactTerms).copyTerm(value)}}))
		}
	}
}

// exportRegistryKeys gives the registry keys of the method fn to the package's interfaces that it implements.
func (x *exporter) exportRegistryKeys(fn *source.FuncInfo, exported *summary.Func) {
	keys := slices.DeleteFunc(slices.Clone(exported.Sinks), func(sink summary.Sink) bool { return sink.Role != catalog.RegistryKey })
	if len(keys) == 0 || !fn.Ref.HasReceiver {
		return
	}
	for _, declared := range x.Source.ListTypes() {
		abstract, ok := declared.Type().Underlying().(*types.Interface)
		if !ok {
			continue
		}
		for method := range abstract.ExplicitMethods() {
			if method.Name() == fn.Ref.Name && method.Pkg() == declared.Pkg() && slices.Contains(x.Callees.ListImplementations(x.Callees.GetSymbol(method)), fn) {
				x.Source.Pass.ExportObjectFact(method, x.newFact(&summary.Func{ID: method.FullName(), Owner: exported.Owner, Sinks: keys}))
			}
		}
	}
}

// newFact returns root with the summaries of all the function values that it refers to.
func (x *exporter) newFact(root *summary.Func) *summary.Fact {
	fact := &summary.Fact{Funcs: []*summary.Func{root}}
	var visit func(*term.Term)
	visit = func(t *term.Term) {
		if t.StoredValue != nil {
			t.StoredValue.Walk(visit)
		}
		if t.Body == "" {
			return
		}
		body := x.bodies[t.Body]
		if body == nil {
			// A stored value is copied whole from the fact of another package.
			body = x.Source.FindFuncByID(t.Body).Summary
		}
		if !slices.Contains(fact.Funcs, body) {
			fact.Funcs = append(fact.Funcs, body)
		}
	}
	for i := 0; i < len(fact.Funcs); i++ {
		for _, t := range fact.Funcs[i].ListTerms() {
			t.Walk(visit)
		}
	}
	return fact
}

func (x *exporter) addLifetimes(exported *summary.Func, fn *source.FuncInfo) {
	exported.ParamEscapes = x.Escapes.ListParamEscapes(fn)
	exported.ReturnedAllocs = term.Map(x.Escapes.ListReturnedAllocs(fn), func(alloc summary.ReturnedAlloc) summary.ReturnedAlloc {
		if alloc.Precondition != nil {
			c := x.newCopier(fn.Ref.ID+" precondition", maxStoredValueTerms)
			c.owners = []string{fn.Ref.ID}
			alloc.Precondition = c.copyTerm(alloc.Precondition)
		}
		return alloc
	})
	results := fn.SSA.Signature.Results()
	if results.Len() == 0 || !types.IsInterface(results.At(0).Type()) || typesutil.IsScalar(results.At(0).Type()) {
		return
	}
	if dynamic := x.Values.ComputeResults(fn)[0].Alternatives()[0].Type; dynamic != nil {
		if declared := typesutil.FindTypeName(x.Callees.GetType(dynamic)); declared != nil {
			exported.ReturnedAdapter = x.Callees.GetTypeFact(declared).Adapter
		}
	}
}

// copySummary copies the summary of fn, with the variables of its enclosing functions bound by captured.
func (c *copier) copySummary(fn *source.FuncInfo, captured []term.Binding) *summary.Func {
	body := c.Summarize(fn)
	c.owners = append(c.owners, body.Owner)
	defer func() { c.owners = c.owners[:len(c.owners)-1] }()
	substitution := c.Values.Terms.NewSubstitution("", nil, captured)
	copyTerm := func(t *term.Term) *term.Term {
		if t == nil {
			return nil
		}
		return c.copyTerm(substitution.Apply(t))
	}
	copyFrames := func(frames summary.Frames) summary.Frames {
		return term.Map(frames, func(frame summary.PolicyFrame) summary.PolicyFrame {
			return summary.PolicyFrame{Policy: frame.Policy, Context: frame.Context, Operation: frame.Operation, Value: copyTerm(frame.Value)}
		})
	}
	exported := &summary.Func{
		Owner: body.Owner, EffectSet: body.EffectSet, IsLowLevelClient: body.IsLowLevelClient, ServesHealth: body.ServesHealth, NeedsLinking: body.NeedsLinking,
		BlockingCalls:     summary.MapBlockingSites(body.BlockingCalls, func(*ref.Site) *ref.Site { return nil }),
		AcquiredPermits:   copyFrames(body.AcquiredPermits),
		ClientErrorResult: c.Simulator.ComputeClientErrorResult(fn), HasStatusParam: c.Simulator.HasStatusParam(fn),
	}
	for _, sink := range body.Sinks {
		if sink.Value = copyTerm(sink.Value); sink.Value.HasFreeVars {
			exported.Sinks = append(exported.Sinks, sink)
		}
	}
	effects := c.selectDistinctEffects(fn)
	if len(effects) > maxFactEffects {
		effects, exported.EffectSet = effects[:maxFactEffects], exported.EffectSet|catalog.Unknown
		if fn.IsLocal() {
			c.Source.NoteCallGraphLimit(fn, fmt.Sprintf("other packages see only %d of its distinct outbound calls", maxFactEffects))
		}
	}
	for i, effect := range effects {
		// The budget suits a few effects. Each further one must still show its method and client.
		if isRoot := len(c.owners) == 1; isRoot && i > 0 {
			c.budget = max(c.budget, termsPerEffect)
		}
		copied := &summary.Effect{
			Kind: effect.Kind, Flags: effect.Flags &^ summary.InOtherPackage,
			Frames: copyFrames(effect.Frames), Call: copyTerm(effect.Call), Args: term.Map(effect.Args, copyTerm),
		}
		if effect.Kind == summary.OutboundCall && c.Describer.IsRetryChecked(effect) {
			copied.Flags |= summary.CheckedUpstream
		}
		exported.Effects = append(exported.Effects, copied)
	}
	if results := c.Values.ComputeResults(fn); slices.ContainsFunc(results, isInformative) {
		exported.Results = term.Map(results, func(result *term.Term) *term.Term {
			if !isInformative(result) {
				return &term.Term{}
			}
			return copyTerm(result)
		})
	}
	for _, index := range listModifiableParams(fn) {
		if postState := c.Values.ComputeParamPostState(fn, index); postState != nil {
			exported.ModifiedParams = append(exported.ModifiedParams, summary.ModifiedParam{Index: index, Value: copyTerm(postState)})
		}
	}
	return exported
}

// selectDistinctEffects keeps the effects of fn that differ in what a caller can conclude from them.
func (c *copier) selectDistinctEffects(fn *source.FuncInfo) []*summary.Effect {
	type effectKey struct {
		kind    summary.EffectKind
		frames  summary.FrameKinds
		profile invoke.Profile
	}
	var distinct []*summary.Effect
	var terms term.Set
	isSelected := map[effectKey]bool{}
	for _, effect := range fn.Summary.Effects {
		key := effectKey{effect.Kind, effect.Frames.Kinds(), c.Invoker.ComputeProfile(effect, &terms)}
		if !isSelected[key] {
			isSelected[key], distinct = true, append(distinct, effect)
		}
	}
	return distinct
}

// listModifiableParams lists the parameters of fn through which a caller can see a change that matters.
func listModifiableParams(fn *source.FuncInfo) []int {
	if fn.IsImported() {
		return term.Map(fn.Summary.ModifiedParams, func(modified summary.ModifiedParam) int { return modified.Index })
	}
	// Only a short method that does no I/O can be a setter.
	maySetReceiver := !fn.Summary.EffectSet.Has(catalog.Outbound|catalog.DatabaseAccess) && len(fn.SSA.Blocks) < term.MaxItems
	var indexes []int
	for i, param := range fn.SSA.Params {
		t := param.Type()
		isReference := typesutil.IsPointer(t) || typesutil.IsHeader(t) || types.IsInterface(t) && !typesutil.IsScalar(t)
		if isReceiver := i == 0 && fn.Ref.HasReceiver; isReference && (!isReceiver || maySetReceiver) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
