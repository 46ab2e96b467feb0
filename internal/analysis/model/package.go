package model

import (
	"go/token"
	"slices"
	"sync"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/config"
)

// Result is the result of the model's analyzer.
type Result struct {
	*Package
	// Code is nil for a dependency.
	Code *Code
	// Mutex must be held to use Code, whose queries fill memo tables, if the driver runs analyzers concurrently.
	Mutex sync.Mutex
}

// Package is the plain data that the analysis found in one package. It is empty for a dependency.
type Package struct {
	Settings *config.Settings
	Path     string
	// Dir is the package's directory below the module root.
	Dir   string
	Fset  *token.FileSet
	Files []File

	IsCore, IsLowLevelClient, IsRepository bool
	// IsOneShot marks a main package, or one of commands, that serves nothing.
	HasHandlers, IsOneShot bool
	// OneShotFuncs holds the IDs of the functions that only one-shot programs run. Linking sets it.
	OneShotFuncs map[string]bool
	// LongRunningFuncs holds the IDs of the functions that a server or an endless loop runs. Linking sets it.
	LongRunningFuncs map[string]bool

	Directives []*source.Directive
	// Positions locates the references in the package's wiring. It is nil unless the package is linked.
	Positions *wiring.Positions

	Calls        []*callpath.Call
	Regions      []*callpath.Region
	RetriedCalls []*callpath.RetriedCall
	EntryPoints  []*callpath.EntryPoint
	// ImportedCalls are the operations whose outbound calls other packages make.
	ImportedCalls []callpath.ImportedCall
	// ImportedBreakers are the calls by which handlers reach a breaker that another package runs.
	ImportedBreakers []*callpath.Region

	// Unchecked lists the calls that may leave the process and that no rule judges.
	Unchecked []UncheckedCall
}

// UncheckedCall is a call that proves no finding and never counts as protected.
type UncheckedCall struct {
	ref.Range
	// Callee is empty if the range is a whole function, whose analysis stopped at a bound.
	Callee string
	// Reason is a short noun phrase by which calls are grouped, such as "redis" or "unresolved".
	Reason string
	// Detail, if set, elaborates on Reason, as by naming the bound.
	Detail string
	// IsResolvedByLinking says that the bound does not matter if a linked binary runs the function.
	IsResolvedByLinking bool
}

// File is a source file other than a test.
type File struct {
	Start, End token.Pos
	// IsGeneratedClient says that an OpenAPI or RPC generator wrote it.
	IsGenerated, IsGeneratedClient, IsExcluded bool
	// TestHelpers are the declarations that only a test can use.
	TestHelpers []ref.Range
}

// IsCheckedAlone reports whether the driver shows neither the package's callers nor its wiring.
func (p *Package) IsCheckedAlone() bool { return p.Positions == nil }

// FindFile returns the file that contains pos, or nil. Its IsExcluded is also set if pos is in a test helper.
func (p *Package) FindFile(pos token.Pos) *File {
	for _, file := range p.Files {
		if file.Start <= pos && pos <= file.End {
			isInTestHelper := slices.ContainsFunc(file.TestHelpers, func(helper ref.Range) bool { return helper.Pos <= pos && pos < helper.End })
			file.IsExcluded = file.IsExcluded || isInTestHelper
			return new(file)
		}
	}
	return nil
}

// ComparePositions orders positions by file name and then offset.
func (p *Package) ComparePositions(a, b token.Pos) int { return source.ComparePositions(p.Fset, a, b) }
