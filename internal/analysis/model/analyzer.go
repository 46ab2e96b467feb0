// Package model is the analyzer that runs the stages of the analysis on one package, in order, and
// collects their results. It reports nothing.
//
// A package is judged by its own code and the summaries of its imports, which travel as object facts.
// A dependency contributes only its declarations and the markers of its generated files.
package model

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/breakertype"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/contextuse"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/entrypoint"
	"github.com/reslint/reslint/internal/analysis/escape"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/lower"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/provenance"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/config"
)

// New returns the model's analyzer. Its result is a *Result.
func New(settings *config.Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "reslintmodel",
		Doc:        "finds the outbound calls and policies of a package",
		FactTypes:  []analysis.Fact{new(summary.Fact), new(callee.TypeFact), new(source.TestBuild)},
		ResultType: reflect.TypeFor[*Result](),
		Run:        func(pass *analysis.Pass) (any, error) { return analyzePackage(pass, settings), nil },
	}
}

// Code is every stage of the analysis of a first-party package, for the rules that need SSA, syntax or types.
type Code struct {
	// Summarizer also holds the stages below it.
	*effects.Summarizer
	EntryPoints *entrypoint.Analyzer
	Escapes     *escape.Analyzer
	Policies    *policy.Resolver
	Describer   *callpath.Describer
	Lowerer     *lower.Lowerer

	Provenance      provenance.Result
	BreakerTypes    []ref.NamedRange
	IgnoredContexts []*contextuse.IgnoredContext
	// AllScopes adds the scopes of libraries' clients to those of ListScopes.
	AllScopes []*invoke.Scope

	program *program
}

// Lower returns the input of the linker for this package, and the positions of the references in it.
func (c *Code) Lower() (*wiring.Package, *wiring.Positions) { return c.Lowerer.LowerPackage(c.program) }

func analyzePackage(pass *analysis.Pass, settings *config.Settings) *Result {
	result := &Result{Package: &Package{Settings: settings, Fset: pass.Fset}}
	isFirstParty := IsLocalModule(pass.Module) || settings.FirstParty.Match(pass.Pkg.Path())
	if isStandard := (pass.Module == nil || pass.Module.Path == "") && !isFirstParty; isStandard {
		return result
	}
	hasTests, isRebuilt := source.MarkTestBuild(pass)
	if isRebuilt {
		return result
	}
	pkg := source.NewPackage(pass, settings)
	callees := callee.NewClassifier(pkg, isFirstParty)
	if isFirstParty && len(pkg.Files) > 0 {
		result.Code = runStages(pkg, callees)
		result.Code.collectRecords(result.Package)
		if !hasTests {
			exportSummaries(result.Code)
		}
		result.Code.noteTruncatedTerms()
		result.Unchecked = result.Code.listUnchecked()
	}
	callees.ExportTypeFacts()
	return result
}

func runStages(pkg *source.Package, callees *callee.Classifier) *Code {
	callees.BuildFunctions()
	values := valueflow.NewEvaluator(pkg, callees)
	code := &Code{BreakerTypes: breakertype.Detect(pkg, callees, values)}
	code.Summarizer = effects.NewSummarizer(pkg, callees, values)
	code.EntryPoints = entrypoint.NewAnalyzer(code.Summarizer)
	code.Lowerer = lower.NewLowerer(code.Summarizer, code.EntryPoints)
	code.Escapes = escape.NewAnalyzer(code.Summarizer, code.EntryPoints)

	program := &program{Code: code, ignoresContext: map[*ref.Site]bool{}}
	code.program = program
	code.Policies = policy.NewResolver(values.Terms, code.Requests, code.Invoker, program)
	code.Describer = callpath.NewDescriber(values.Terms, code.Requests, code.Policies, program)
	code.AllScopes = slices.Concat(code.ListScopes(), code.listClientScopes())
	code.IgnoredContexts = contextuse.FindIgnoredContexts(code.Summarizer)
	for _, ignored := range code.IgnoredContexts {
		program.ignoresContext[ignored.Site] = true
	}
	code.Provenance = provenance.Trace(code.Summarizer, code.Policies, code.EntryPoints, code.Escapes)
	return code
}

func (c *Code) collectRecords(out *Package) {
	pkg := c.Source
	out.Path, out.Dir, out.Directives = pkg.Pass.Pkg.Path(), pkg.Dir, pkg.Directives
	for _, file := range pkg.Files {
		out.Files = append(out.Files, File{
			Start: file.FileStart, End: file.FileEnd,
			IsGenerated: file.IsGenerated, IsGeneratedClient: file.IsGeneratedClient(), IsExcluded: pkg.IsExcluded(file),
			TestHelpers: pkg.ListTestHelpers(file),
		})
	}
	out.IsLowLevelClient, out.IsRepository = c.Callees.IsLowLevelClientPackage(), pkg.Settings.Layers.Repositories.Match(pkg.Dir)
	out.IsCore, out.HasHandlers, out.IsOneShot = c.EntryPoints.IsCore, c.EntryPoints.HasHandlers, c.EntryPoints.IsOneShot
	out.Regions, out.ImportedBreakers = c.listRegions(), c.listImportedBreakers()
	out.ImportedCalls = c.listImportedCalls()
	out.Calls, out.RetriedCalls, out.EntryPoints = c.listCalls(), c.listRetriedCalls(), c.listEntryPoints()
}
