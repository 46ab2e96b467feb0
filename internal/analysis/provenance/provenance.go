// Package provenance traces the settings of policies back to their sources.
//
// It is a backward taint analysis. A sink is an operand that becomes a number, a name or a registry key of a policy.
// Its term is traced through parameters to the callers, and through package-private variables and fields to their
// stores, until it is a constant or run-time data. A sink that depends on a parameter is added to the function's
// summary, so that importing packages continue the trace. A constant that configuration can override is a default,
// and is not recorded.
//
// Exported variables, tagged fields and values behind an interface count as configured. Fields are
// instance-insensitive. A trace that passes maxTraceSteps, or a function with more than maxSinks sinks,
// is reported with source.Package.NoteLimit.
package provenance

import (
	"github.com/reslint/reslint/internal/analysis/construction"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/entrypoint"
	"github.com/reslint/reslint/internal/analysis/escape"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/catalog"
)

// Result describes how one package configures its policies and clients.
type Result struct {
	// Constants holds the settings that are fixed at compile time, grouped by construction.
	Constants [][]Setting
	// Parses holds the settings that are parsed from text with the parse error dropped. The range is that of the parse.
	Parses []Setting

	// Breakers, Clients and Compositions are those that the package constructs.
	Breakers     []*policy.Policy
	Clients      []*construction.Client
	Compositions []*construction.Composition
}

// Setting is the source of a value that reaches a policy.
type Setting struct {
	ref.Range
	// Name is the library's field or option, and Policy the kinds of the policy that it configures.
	Name   string
	Policy catalog.PolicyKind
	Role   catalog.Role
	// Text is the value of a name or a registry key.
	Text string
	// Number is the value of a numeric setting that is a single constant.
	Number float64
	// IsBreakerName marks a registry key that is also the name of the breaker that it selects.
	IsBreakerName bool
	// IsTypedConstant marks a declared constant of a named type.
	IsTypedConstant bool
	// System is the system of the function that contains the constant.
	System ref.System
}

// Trace traces every setting in the package of summarizer, and fills in the Sinks of its functions' summaries.
func Trace(summarizer *effects.Summarizer, policies *policy.Resolver, entries *entrypoint.Analyzer, escapes *escape.Analyzer) Result {
	shared := &stages{
		Summarizer:    summarizer,
		policies:      policies,
		entries:       entries,
		escapes:       escapes,
		constructions: construction.NewFinder(summarizer.Callees, summarizer.Values),
	}
	inventory := shared.constructions.BuildInventory(summarizer.Source, policies)
	tracer := newBackwardTracer(shared)
	for _, root := range findSinks(shared) {
		tracer.traceRoot(root)
	}
	return Result{
		Constants:    tracer.constants,
		Parses:       tracer.parses,
		Breakers:     inventory.Breakers,
		Clients:      inventory.Clients,
		Compositions: inventory.Compositions,
	}
}

// stages holds the earlier stages that the sink finder and the tracer both query.
type stages struct {
	*effects.Summarizer
	policies      *policy.Resolver
	entries       *entrypoint.Analyzer
	escapes       *escape.Analyzer
	constructions *construction.Finder
}
