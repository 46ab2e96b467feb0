package drivertest

import (
	"errors"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/suite"
)

// Rule is the category of every diagnostic.
const Rule = "R-RES-WHERE-1"

// Risk is the fact that a function is risky: its comment says "risky", or it calls one that is.
type Risk struct{ Origin string }

// AFact makes Risk a fact.
func (*Risk) AFact() {}

// Analyzers are a model that exports Risk, and an analyzer that reports each call to a risky function.
//
// A comment "//fix:TEXT" in a file suggests replacing each such call there by TEXT, and
// "//declare:TEXT" adds to that a declaration at the end. A function named Panic makes the
// model panic, and one named Fail makes it return an error. Disabling "all" silences them.
type Analyzers struct {
	mu      sync.Mutex
	visited []string
}

// TakeVisited returns the sorted paths of the packages that the model ran on since the last call.
func (a *Analyzers) TakeVisited() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	visited := a.visited
	a.visited = nil
	slices.Sort(visited)
	return visited
}

// NewSuite is a test double for suite.New.
func (a *Analyzers) NewSuite(settings config.Settings, _ suite.Options) (*suite.Suite, error) {
	analyzer := &analysis.Analyzer{
		Name: "model", Doc: "finds risky functions", FactTypes: []analysis.Fact{new(Risk)}, ResultType: reflect.TypeFor[*model.Result](),
	}
	calls := map[*model.Package][]riskyCall{}
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		pkg := &model.Package{Path: pass.Pkg.Path(), Fset: pass.Fset}
		if pass.Module == nil || pass.Module.Path == "" {
			return &model.Result{Package: pkg}, nil
		}
		for _, file := range pass.Files {
			pkg.Files = append(pkg.Files, model.File{Start: file.FileStart, End: file.FileEnd})
		}
		found, err := findRisks(pass, model.IsLocalModule(pass.Module) || settings.FirstParty.Match(pass.Pkg.Path()))
		a.mu.Lock()
		defer a.mu.Unlock()
		a.visited, calls[pkg] = append(a.visited, pass.Pkg.Path()), found
		return &model.Result{Package: pkg}, err
	}
	set := &rule.Set{Name: "reporter", Doc: "reports risky calls"}
	set.Add(rule.Rule{ID: Rule, Inspect: func(pass *rule.Pass, _ *model.Code) {
		a.mu.Lock()
		defer a.mu.Unlock()
		for _, call := range calls[pass.Package] {
			if !slices.Contains(settings.Disable, "all") {
				pass.Report(call.newFinding())
			}
		}
	}})
	reporter := set.Analyzer(analyzer, func(*rule.Rule) bool { return true })
	return &suite.Suite{Settings: &settings, Model: analyzer, Analyzers: []*analysis.Analyzer{reporter}, Enabled: set.Rules()}, nil
}

type riskyCall struct {
	*ast.CallExpr
	file   *ast.File
	origin string
}

func findRisks(pass *analysis.Pass, withBodies bool) (calls []riskyCall, err error) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			switch name := function.Name.Name; {
			case name == "Panic":
				panic("the model visited Panic")
			case name == "Fail":
				return nil, errors.New("the model visited Fail")
			case strings.Contains(function.Doc.Text(), "risky"):
				pass.ExportObjectFact(findDeclaredObject(pass.Pkg, function), &Risk{pass.Pkg.Name() + "." + name})
			}
			for syntax := range ast.Preorder(function) {
				call, ok := syntax.(*ast.CallExpr)
				if !ok || !withBodies {
					continue
				}
				var risk Risk
				if callee := typeutil.StaticCallee(pass.TypesInfo, call); callee != nil && pass.ImportObjectFact(callee, &risk) {
					calls = append(calls, riskyCall{call, file, risk.Origin})
					pass.ExportObjectFact(pass.TypesInfo.Defs[function.Name], &risk)
				}
			}
		}
	}
	return calls, nil
}

// findDeclaredObject finds a function or method without TypesInfo, which dependencies lack.
func findDeclaredObject(pkg *types.Package, function *ast.FuncDecl) types.Object {
	if function.Recv == nil {
		return pkg.Scope().Lookup(function.Name.Name)
	}
	receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*"), "[")
	method, _, _ := types.LookupFieldOrMethod(pkg.Scope().Lookup(receiver).Type(), true, pkg, function.Name.Name)
	return method
}

func (c riskyCall) newFinding() rule.Finding {
	finding := rule.Finding{Range: ref.Range{Pos: c.Pos(), End: c.End()}, Message: "reaches " + c.origin}
	var edits []analysis.TextEdit
	for _, group := range c.file.Comments {
		for _, comment := range group.List {
			if text, ok := strings.CutPrefix(comment.Text, "//fix:"); ok {
				edits = append(edits, analysis.TextEdit{Pos: c.Pos(), End: c.End(), NewText: []byte(text)})
			}
			if text, ok := strings.CutPrefix(comment.Text, "//declare:"); ok {
				edits = append(edits, analysis.TextEdit{Pos: c.file.FileEnd, End: c.file.FileEnd, NewText: []byte("\n" + text + "\n")})
			}
		}
	}
	if edits != nil {
		finding.Fix = &analysis.SuggestedFix{Message: "Replace the call", TextEdits: edits}
	}
	return finding
}
