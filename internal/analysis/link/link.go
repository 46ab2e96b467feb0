// Package link links the main packages of a module: it runs each with package execute, and describes what ran as the
// records that the rules judge.
//
// The result holds no source position. The Pos of each ref.Range in it is one more than the index of a site in the
// wiring of the package of its In, so the result stays valid while the wiring is unchanged. Package service turns
// these into positions.
package link

import (
	"go/token"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/execute"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/wiring"
)

// Result is what linking found in every binary of a module.
type Result struct {
	Binaries []*Binary
}

// Binary is what linking found in one main package.
type Binary struct {
	Path string
	// IsLongRunning says that the binary, or one of its subcommands, serves requests or has an endless loop.
	IsLongRunning bool

	Calls        []*Call
	Regions      []*callpath.Region
	RetriedCalls []*RetriedCall
	EntryPoints  []*callpath.EntryPoint

	// RequestPathPolicies are the sites of the policies that run while a request waits.
	RequestPathPolicies []ref.Range
	// InProcessCalls are the calls of a client's interface that reach only first-party code.
	InProcessCalls []ref.Range
	// Unchecked are the calls that could not be followed.
	Unchecked []Unchecked
	// Funcs maps the ID of each function that the binary may run to how it does.
	Funcs map[string]Usage
}

// Call is an outbound call with the paths to it in one binary.
type Call struct {
	*callpath.Call
	// EntersLowLevelClient says that only the wiring shows the call to lead into a low-level client.
	EntersLowLevelClient bool
}

// RetriedCall is a retried call that its package does not show.
type RetriedCall struct {
	*callpath.RetriedCall
	// Callers are the calls on the path to a call through a retrying client. One of them may show the retry by itself.
	Callers []ref.Range
}

// Unchecked is a call that could not be followed or, if Callee is empty, a function.
type Unchecked struct {
	ref.Range
	Callee, Reason string
}

// Usage is a set of ways in which a binary runs a function.
type Usage uint8

// The usages.
const (
	// InOneShot and InLongRunning say that a command of that kind runs the function.
	InOneShot Usage = 1 << iota
	InLongRunning
	// SendsAtStartup and SendsLater say when an adapter method leads to an outbound call.
	SendsAtStartup
	SendsLater
	// Possibly says that an unresolved call may run it.
	Possibly
)

// Link links every main package among packages.
func Link(packages []*wiring.Package) *Result {
	packages = slices.SortedFunc(slices.Values(packages), func(a, b *wiring.Package) int { return strings.Compare(a.Path, b.Path) })
	mains := slices.DeleteFunc(slices.Clone(packages), func(pkg *wiring.Package) bool { return pkg.Main == "" })
	result := &Result{Binaries: make([]*Binary, len(mains))}
	if len(mains) == 0 {
		return result
	}
	program := execute.NewProgram(packages)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, main := range mains {
		group.Go(func() error {
			result.Binaries[i] = describeBinary(execute.Run(program, main), main)
			return nil
		})
	}
	_ = group.Wait() // The goroutines return no error.
	return result
}

// newRange returns the symbolic range of site, which may be nil.
func newRange(site *ref.Site) ref.Range {
	if site == nil {
		return ref.Range{}
	}
	return ref.Range{Pos: token.Pos(site.Index + 1), In: site.Func}
}

// GetSiteIndex returns the index in wiring.Positions.Sites of a range in a Result, or -1 if it has no site.
func GetSiteIndex(symbolic ref.Range) int { return int(symbolic.Pos) - 1 }
