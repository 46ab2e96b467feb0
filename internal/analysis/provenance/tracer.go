package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

const (
	// maxTraceSteps bounds the flows that one sink is traced to.
	maxTraceSteps = 20000
	// maxSinks bounds the sinks in one summary.
	maxSinks = 512
)

// backwardTracer follows flows to their sources, and records the constants and the unchecked parses among them.
type backwardTracer struct {
	*stages
	constants [][]Setting
	parses    []Setting

	// groupIndexes maps each group to its index in constants.
	groupIndexes map[groupKey]int
	terms        term.Set
	visited      map[flowKey]bool
	// activeVariables holds the parameters, and fields of parameters, whose callers the current trace is visiting.
	activeVariables map[*term.Term]bool
	stepCount       int
}

// flowKey identifies a flow. Its value is interned.
type flowKey struct {
	group      groupKey
	name       string
	value      *term.Term
	definition *ref.Site
}

func newBackwardTracer(shared *stages) *backwardTracer {
	return &backwardTracer{
		stages:          shared,
		groupIndexes:    map[groupKey]int{},
		visited:         map[flowKey]bool{},
		activeVariables: map[*term.Term]bool{},
	}
}

func (t *backwardTracer) traceRoot(root rootFlow) {
	t.stepCount = 0
	t.traceFlow(root.flow)
	if t.stepCount > maxTraceSteps {
		t.Source.NoteLimit(root.owner, fmt.Sprintf("the setting %s has more than %d sources", root.Name, maxTraceSteps))
	}
}

func (t *backwardTracer) traceFlow(f flow) {
	key := flowKey{f.group, f.Name, t.terms.Intern(f.Value), f.Value.Definition}
	if t.visited[key] {
		return
	}
	if t.stepCount++; t.stepCount > maxTraceSteps {
		return
	}
	t.visited[key] = true
	t.recordParses(f.Sink)
	if f.Value.IsFixed() {
		t.recordConstant(f)
		return
	}
	switch variable := findVariable(f.Value); {
	case variable == nil:
	case variable.Op == term.OpGlobal:
		t.traceGlobal(f, variable)
	case variable.Op == term.OpField:
		t.traceField(f.Sink, variable)
		if variable.Var.IsExported {
			t.traceCallers(f.Sink, variable)
		}
	default:
		t.traceCallers(f.Sink, variable)
	}
}

// traceCallers adds sink to the summary of the function whose parameter is the root of variable, and continues in its callers.
func (t *backwardTracer) traceCallers(sink summary.Sink, variable *term.Term) {
	param := variable.Root()
	fn := t.Source.GetFuncByRef(param.Func)
	if param.Op != term.OpParam || fn == nil {
		return
	}
	// An option that is not given leaves its setting unset, which says nothing about one that is given.
	sink.Value = term.Join(slices.DeleteFunc(slices.Clone(stripDefinitions(sink.Value).Alternatives()), isUnset)...)
	// A recursive call such as retry(n-1) yields a new term in each round, but no new source.
	isArithmetic := sink.Value.Op == term.OpBinary
	variable = t.terms.Intern(variable)
	wasActive := t.activeVariables[variable]
	if isRecursive := wasActive && isArithmetic; isRecursive || !t.addSink(fn, sink) {
		return
	}
	t.activeVariables[variable] = true
	callers := fn.Callers
	if sink.Role == catalog.RegistryKey {
		callers = slices.Concat(callers, t.listInterfaceCalls(fn))
	}
	for _, call := range callers {
		t.traceFlow(t.instantiateSink(sink, fn, nil, call))
	}
	t.activeVariables[variable] = wasActive
}

// addSink adds sink to the summary of fn, and reports whether the summary changed.
func (t *backwardTracer) addSink(fn *source.FuncInfo, sink summary.Sink) bool {
	isDuplicate := func(other summary.Sink) bool { return other.Name == sink.Name && term.Equal(other.Value, sink.Value) }
	if slices.ContainsFunc(fn.Summary.Sinks, isDuplicate) {
		return false
	}
	if len(fn.Summary.Sinks) >= maxSinks {
		t.Source.NoteLimit(fn, fmt.Sprintf("more than %d settings depend on its parameters", maxSinks))
		return false
	}
	fn.Summary.Sinks = append(fn.Summary.Sinks, sink)
	return true
}

// traceGlobal continues with what the package stores in an unexported package-level variable.
func (t *backwardTracer) traceGlobal(f flow, global *term.Term) {
	if !t.Source.IsLocalVar(global.Var) || global.Var.IsExported {
		return
	}
	stored, use := t.Values.JoinStoredValues(t.Source.GetVariable(global.Var)), f.Value.Find(hasDefinition)
	f.Value = replaceVariable(stripDefinitions(f.Value), global, stored)
	switch {
	case f.Value.IsFixed() && use != nil:
		// The variable is a named constant in effect, and those are recorded where they are used.
		if user := t.Source.GetInstruction(use.Definition); user != nil {
			f.Value = f.Value.MapAlternatives(func(value *term.Term) *term.Term { return t.Values.DefineAt(value, user, use.Operand) })
		}
	case len(stored.Alternatives()) > 1:
		// The variable is reassigned, so its constants are defaults.
		f.Value = stripDefinitions(f.Value)
	}
	t.traceFlow(f)
}

// traceField continues with what the package stores in a field. A constant counts only if nothing else is stored there.
func (t *backwardTracer) traceField(sink summary.Sink, selector *term.Term) {
	field := t.Source.GetVariable(selector.Var)
	if !t.Source.IsLocalVar(selector.Var) || t.Values.HasTag(field) {
		return
	}
	stripped := stripDefinitions(sink.Value)
	candidates := term.Map(t.Values.JoinStoredValues(field).Alternatives(), func(stored *term.Term) *term.Term {
		return replaceVariable(stripped, selector, stored)
	})
	isOverridable := slices.ContainsFunc(candidates, func(candidate *term.Term) bool { return !candidate.IsFixed() })
	for _, candidate := range candidates {
		if isOverridable && candidate.IsFixed() {
			continue
		}
		sink.Value = candidate
		next := flow{Sink: sink, group: field}
		if defined := candidate.Find(hasDefinition); defined != nil {
			next.user = t.Source.GetInstruction(defined.Definition)
		}
		if next.user != nil {
			next.group = t.findGroup(next.user)
		}
		t.traceFlow(next)
	}
}

// recordParses records the parses with a dropped error that a numeric sink is computed from.
func (t *backwardTracer) recordParses(sink summary.Sink) {
	if !sink.Role.IsNumber() {
		return
	}
	// A header, such as Retry-After, is not configuration.
	isMessageData := func(part *term.Term) bool { return catalog.IsHTTPMessageKey(part.Name) }
	recordParse := func(part *term.Term) {
		isUncheckedParse := part.Op == term.OpCall && part.Is(term.ErrorDropped) && part.Definition != nil
		if isUncheckedParse && !part.Contains(isMessageData) {
			t.parses = append(t.parses, Setting{
				Range: t.Source.FindSiteRange(part.Definition), Name: sink.Name, Policy: sink.Policy, Role: sink.Role,
			})
		}
	}
	sink.Value.Walk(func(part *term.Term) {
		recordParse(part)
		if part.Op != term.OpField || !t.Source.IsLocalVar(part.Var) {
			return
		}
		// Whichever caller passes the struct, the package's own loader fills this field.
		if field := t.Source.GetVariable(part.Var); typesutil.IsBasic(field.Type(), types.IsNumeric) {
			t.Values.JoinStoredValues(field).Walk(recordParse)
		}
	})
}

// recordConstant records a flow whose value is fixed, unless that is a default or disables the setting.
func (t *backwardTracer) recordConstant(f flow) {
	setting := Setting{Name: f.Name, Policy: f.Policy, Role: f.Role, Number: f.Value.Number}
	// The registry that also applies a timeout creates a breaker with the key as its name.
	setting.IsBreakerName = f.Role == catalog.RegistryKey && f.Policy.Has(catalog.Timeout)
	constant := f.Value.Find(func(part *term.Term) bool { return part.IsConstant() && hasDefinition(part) && !part.IsZero() })
	var site *ref.Site
	switch {
	case constant != nil:
		if f.Role.IsNumber() && t.isExemptNumber(f, constant) {
			return
		}
		site = constant.Definition
		setting.Range, setting.Text = t.Source.FindTermRange(constant), constant.Text
		setting.IsTypedConstant = t.isTypedConstant(constant)
	case f.Role == catalog.PolicyName && f.Value.IsZero() && f.user != nil:
		site = t.Source.GetSite(f.user)
		setting.Range = t.Source.FindRange(f.user)
	default:
		return
	}
	setting.System = t.Callees.FindSystem(t.Source.GetFuncByRef(site.Func).SSA, false)
	index, ok := t.groupIndexes[f.group]
	if !ok {
		index = len(t.constants)
		t.groupIndexes[f.group] = index
		t.constants = append(t.constants, nil)
	}
	t.constants[index] = append(t.constants[index], setting)
}

// isExemptNumber reports whether constant, a part of the value of f, disables its setting or is a default.
func (t *backwardTracer) isExemptNumber(f flow, constant *term.Term) bool {
	return constant.Number <= 0 ||
		f.Value.Contains(isDefaultForUnset) ||
		t.isInDefaultBranch(f.user) ||
		t.isInDefaultBranch(t.Source.GetInstruction(constant.Definition)) ||
		t.isReplacedByOption(f.group)
}

// isTypedConstant reports whether the expression that defines constant names a constant with a named type.
func (t *backwardTracer) isTypedConstant(constant *term.Term) bool {
	user := t.Source.GetInstruction(constant.Definition)
	if user == nil {
		return false
	}
	expr := t.Source.FindOperandExpr(user, constant.Operand)
	if expr == nil {
		return false
	}
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			declared, isConstant := t.Source.Pass.TypesInfo.Uses[name].(*types.Const)
			if isConstant && typesutil.FindTypeName(declared.Type()) != nil {
				return true
			}
		}
	}
	return false
}
