package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/wiring"
)

// Program supplies the results of the later stages that the wiring records.
type Program interface {
	EvaluatePredicate(predicate *term.Term, failure policy.Failure) (result, ok bool)
	IsCreatedPerCall(site *ref.Site) bool
	IgnoresContext(site *ref.Site) bool
	ModifiesDefaultClient() bool
}

// LowerPackage returns the wiring of the package, and the positions of the references in it.
func (l *Lowerer) LowerPackage(program Program) (*wiring.Package, *wiring.Positions) {
	b := &bodyBuilder{Lowerer: l, linked: l.Values.NewLinkEvaluator(l.hasResult)}
	pkg := &wiring.Package{Path: l.Source.Pass.Pkg.Path(), ModifiesDefaultClient: program.ModifiesDefaultClient()}
	pkg.Imports = slices.Sorted(slices.Values(term.Map(l.Source.Imports, (*types.Package).Path)))
	r := newRenumberer(l, program, pkg)
	for _, fn := range l.Source.Functions {
		if !fn.Summary.NeedsLinking && !isCalledDynamically(fn) && !fn.Ref.IsCommand && !l.Source.IsMainFunc(fn.SSA) && !isPredicate(fn) {
			continue
		}
		body := b.lowerFunction(fn)
		if isPredicate(fn) {
			body.PredicateResults = evaluatePredicate(program, fn)
		}
		pkg.Bodies = append(pkg.Bodies, r.copyBody(body))
		if ssautil.IsInit(fn.SSA) {
			pkg.Initializers = append(pkg.Initializers, fn.Ref.ID)
		} else if l.Source.IsMainFunc(fn.SSA) {
			pkg.Main = fn.Ref.ID
		}
	}
	for _, declared := range l.Source.ListTypes() {
		if lowered := l.lowerType(declared, r); len(lowered.Methods)+len(lowered.Embedded) > 0 {
			pkg.Types = append(pkg.Types, lowered)
		}
	}
	slices.SortFunc(pkg.Types, func(a, b *wiring.Type) int { return strings.Compare(a.ID, b.ID) })
	return pkg, r.positions
}

// isPredicate reports whether fn takes an error and returns a boolean.
func isPredicate(fn *source.FuncInfo) bool {
	results := fn.SSA.Signature.Results()
	return results.Len() == 1 && typesutil.IsBasic(results.At(0).Type(), types.IsBoolean) && typesutil.HasParam(fn.SSA.Signature, typesutil.IsError)
}

func evaluatePredicate(program Program, fn *source.FuncInfo) (results [2]summary.Tristate) {
	for _, failure := range []policy.Failure{policy.ClientError, policy.Cancellation} {
		if result, ok := program.EvaluatePredicate(fn.NewTerm(), failure); ok && result {
			results[failure] = summary.Yes
		} else if ok {
			results[failure] = summary.No
		}
	}
	return results
}

func (l *Lowerer) lowerType(declared *types.TypeName, r *renumberer) *wiring.Type {
	t := declared.Type()
	lowered := &wiring.Type{ID: declared.Pkg().Path() + "." + declared.Name(), Methods: map[string]string{}}
	if types.IsInterface(t) || l.Callees.GetTypeFact(declared).Generator != "" {
		return lowered
	}
	for _, method := range typesutil.ListMethods(t) {
		if body := l.Source.FindDeclaredFunc(method); body != nil {
			lowered.Methods[method.Name()] = body.Ref.ID
		}
	}
	for i, field := range typesutil.ListFields(t) {
		if field.Embedded() {
			selector := r.copyTerm(l.Values.GetFieldRef(t, i).Selector)
			lowered.Embedded = append(lowered.Embedded, wiring.EmbeddedField{Selector: selector, TypeID: l.Callees.GetTypeRef(field.Type()).ID})
		}
	}
	return lowered
}

// renumberer copies bodies with their references numbered in order of use and stripped of positions,
// so that the result depends only on the wiring.
type renumberer struct {
	*Lowerer
	program   Program
	pkg       *wiring.Package
	positions *wiring.Positions

	terms map[*term.Term]*term.Term
	sites map[*ref.Site]*ref.Site
	funcs map[*ref.Func]*ref.Func
	vars  map[*ref.Var]*ref.Var
	types map[*ref.Type]*ref.Type
}

func newRenumberer(l *Lowerer, program Program, pkg *wiring.Package) *renumberer {
	return &renumberer{
		Lowerer: l, program: program, pkg: pkg, positions: &wiring.Positions{},
		terms: map[*term.Term]*term.Term{}, sites: map[*ref.Site]*ref.Site{}, funcs: map[*ref.Func]*ref.Func{},
		vars: map[*ref.Var]*ref.Var{}, types: map[*ref.Type]*ref.Type{},
	}
}

// copyOnce returns the copy of original in copies, which modify completes on first use. It returns nil for nil.
func copyOnce[T any](copies map[*T]*T, original *T, modify func(*T)) *T {
	if original != nil && copies[original] == nil {
		copies[original] = new(*original)
		modify(copies[original])
	}
	return copies[original]
}

func (r *renumberer) copyBody(body *wiring.Body) *wiring.Body {
	body.Func, body.Results, body.InboundDeadline = r.copyFunc(body.Func), r.copyTerms(body.Results), r.copyTerm(body.InboundDeadline)
	body.ParamSlots, body.ResultSlots = r.copySlots(body.ParamSlots), r.copySlots(body.ResultSlots)
	for i, modified := range body.ModifiedParams {
		body.ModifiedParams[i].Value = r.copyTerm(modified.Value)
	}
	body.BlockingCalls = summary.MapBlockingSites(body.BlockingCalls, r.copySite)
	for _, step := range body.Steps {
		if call, ok := r.Source.GetInstruction(step.Site).(ssa.CallInstruction); ok {
			index := r.copySite(step.Site).Index
			r.pkg.Sites[index].Propagation = r.Blocking.GetPropagation(call)
		}
		step.Site, step.Target, step.Args, step.Path = r.copySite(step.Site), r.copyTerm(step.Target), r.copyTerms(step.Args), r.copyTerms(step.Path)
		step.Frames, step.Declared, step.Params = r.copyFrames(step.Frames), r.copyFrames(step.Declared), r.copySlots(step.Params)
	}
	return body
}

func (r *renumberer) copyFrames(frames summary.Frames) summary.Frames {
	return term.Map(frames, func(frame summary.PolicyFrame) summary.PolicyFrame {
		frame.Value, frame.Site = r.copyTerm(frame.Value), r.copySite(frame.Site)
		return frame
	})
}

func (r *renumberer) copyTerms(terms []*term.Term) []*term.Term { return term.Map(terms, r.copyTerm) }

func (r *renumberer) copyTerm(original *term.Term) *term.Term {
	return copyOnce(r.terms, original, func(t *term.Term) {
		t.Args, t.StoredValue, t.Size, t.Symbol, t.Operand = r.copyTerms(t.Args), nil, 0, "", 0
		t.Fields = term.Map(t.Fields, func(field term.Field) term.Field {
			field.Value = r.copyTerm(field.Value)
			return field
		})
		t.Captured = term.Map(t.Captured, func(binding term.Binding) term.Binding {
			return term.Binding{Owner: binding.Owner, Args: r.copyTerms(binding.Args)}
		})
		switch t.Op {
		case term.OpFunc:
			// The linker finds a body by its Name, and binds the receiver of an interface's method value by its Text.
			if symbol := r.Callees.FindFuncSymbol(original); symbol != nil && symbol.Body == nil && len(t.Args) == 1 && symbol.Spec == nil {
				t.Text = symbol.Func.Name()
			}
			if t.Body != "" {
				t.Body = t.Name
			}
		case term.OpNumber, term.OpText, term.OpField, term.OpBinary, term.OpGlobal:
			t.Definition, t.Site = nil, nil
		}
		t.Definition, t.Site, t.Func, t.Var, t.Type = r.copySite(t.Definition), r.copySite(t.Site), r.copyFunc(t.Func), r.copyVar(t.Var), r.copyType(t.Type)
		if t.Op == term.OpResult || t.Op == term.OpAlloc {
			t.Number = float64(t.Site.Index)
		}
		*t = *term.New(*t)
	})
}

func (r *renumberer) copyFunc(original *ref.Func) *ref.Func {
	return copyOnce(r.funcs, original, func(fn *ref.Func) {
		fn.Index, fn.Pos, fn.ReceiverPos = len(r.positions.Funcs), 0, 0
		r.positions.Funcs = append(r.positions.Funcs, original)
		fn.Parent = r.copyFunc(fn.Parent)
	})
}

func (r *renumberer) copySite(original *ref.Site) *ref.Site {
	return copyOnce(r.sites, original, func(site *ref.Site) {
		site.Index, site.Func = len(r.pkg.Sites), r.copyFunc(site.Func)
		described, position := wiring.Site{IsCreatedPerCall: r.program.IsCreatedPerCall(original)}, ref.Range{In: original.Func}
		instr := r.Source.GetInstruction(original)
		if !ssautil.Is[*ssa.Store](instr) {
			position = r.Source.FindSiteRange(original)
		}
		if call, ok := instr.(ssa.CallInstruction); ok {
			described.Callee, described.IsLibraryCall = r.Callees.FormatCallee(call), r.Callees.IsLibraryCall(original)
			described.IgnoresContext = r.program.IgnoresContext(original)
			described.UsesAttemptCounter = call.Value() != nil && r.Loops.UsesAttemptCounter(call.Value())
			described.IsLazy = described.IsLibraryCall && r.IsLazy(call)
		}
		if alloc, ok := instr.(*ssa.Alloc); ok {
			described.Callee = typesutil.FormatType(typesutil.Deref(alloc.Type()), r.Source.Pass.Pkg)
		}
		r.pkg.Sites, r.positions.Sites = append(r.pkg.Sites, described), append(r.positions.Sites, position)
	})
}

func (r *renumberer) copyVar(original *ref.Var) *ref.Var {
	return copyOnce(r.vars, original, func(variable *ref.Var) {
		variable.Index, variable.ComponentType = 0, r.copyType(variable.ComponentType)
	})
}

func (r *renumberer) copyType(original *ref.Type) *ref.Type {
	return copyOnce(r.types, original, func(t *ref.Type) { t.Index = 0 })
}
