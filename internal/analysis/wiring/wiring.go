// Package wiring defines the input of the linker: for each function, the steps that connect components or lead to outbound calls.
//
// A body is a list of steps in execution order, with no control flow. Interface calls, function values and
// the fields of components stay symbolic. The data holds no source position, so an edit that only moves code
// leaves it unchanged: the Index of each ref.Site and ref.Func in it refers to a table in Positions.
package wiring

import (
	"fmt"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Package is the wiring of one first-party package.
type Package struct {
	Path string
	// Imports lists the import paths in lexical order.
	Imports []string
	// Initializers lists the IDs of the package initializer and the init functions. Main is that of the main function, or "".
	Initializers []string
	Main         string
	Bodies       []*Body
	Types        []*Type
	// Sites is indexed by ref.Site.Index.
	Sites                 []Site
	ModifiesDefaultClient bool
}

// Positions locates the references of a Package in its source.
type Positions struct {
	// Sites is indexed by ref.Site.Index, and Funcs by ref.Func.Index.
	Sites []ref.Range
	Funcs []*ref.Func
}

// Site is what the analysis of a package found about one of its instructions.
type Site struct {
	// Callee is the function that it calls, or the type that it allocates.
	Callee string
	// IsLibraryCall marks a call of a function in the catalog.
	IsLibraryCall bool
	// IsCreatedPerCall marks the creation of a stateful object that is dropped after one call.
	IsCreatedPerCall bool
	// IgnoresContext marks an outbound call that does not use the context which carries its timeout.
	IgnoresContext bool
	// IsLazy marks a call that runs only after a test of a variable.
	IsLazy bool
	// UsesAttemptCounter marks a call that formats the counter of a retry loop.
	UsesAttemptCounter bool
	// Propagation says how the function depends on the call of a step.
	Propagation summary.Propagation
}

// Type is a first-party named type with methods or embedded fields.
type Type struct {
	// ID is that of its ref.Type.
	ID string
	// Methods maps the name of each method that the type declares to the ID of its Body.
	Methods map[string]string
	// Embedded lists the embedded fields, which may promote more methods.
	Embedded []EmbeddedField
}

// EmbeddedField is an embedded field of a struct.
type EmbeddedField struct {
	Selector *term.Term
	// TypeID is that of the field's static type.
	TypeID string
}

// Body is a function.
type Body struct {
	Func *ref.Func
	// System is the one that its outbound calls go to, as far as the function's declaration shows.
	System ref.System
	// Signature is set for a method. It is equal to that of the Dispatch steps that can call it.
	Signature string
	Steps     []*Step
	// Results holds nil for a result that does not matter to the wiring.
	Results []*term.Term
	// ParamSlots and ResultSlots describe a function that a dependency injection container may call.
	ParamSlots, ResultSlots []Slot
	// ModifiedParams holds the post-state of parameters that are not components.
	ModifiedParams []summary.ModifiedParam
	// OwnEffects is what the function does outside its steps, and AllEffects what its package can see it do in all.
	OwnEffects, AllEffects catalog.EffectSet
	// BlockingCalls are those outside its steps.
	BlockingCalls []summary.BlockingCall
	// PredicateResults holds, by policy.Failure, what the function returns as an error predicate.
	PredicateResults [2]summary.Tristate
	// InboundDeadline is the context with a timeout that a middleware derives from its request, or nil.
	InboundDeadline *term.Term
	// HandlesIdempotency says that it deals with idempotency keys.
	HandlesIdempotency bool
	ServesHealth       bool
	// RunsForever says that it has an event loop or waits for a signal.
	RunsForever bool
}

// StepKind is the kind of a step.
type StepKind uint8

// The kinds of step.
const (
	// Call calls the function value Target with Args.
	Call StepKind = iota
	// Dispatch calls the interface method Name on Args[0]. If that is no first-party value, it sends Target
	// if that is set, and is an Escape if it has the flag MayEscape.
	Dispatch
	// Send makes the outbound call Target.
	Send
	// RunCallback is the library call Target, which runs Args[0] and may run the fallback Args[1].
	RunCallback
	// RunDeclared calls Target with Args under the policies Declared.
	RunDeclared
	// Escape passes Args to the unanalyzed function Name.
	Escape
	// Store stores Args[0] in the part of Target that Path selects.
	Store
	// Clobber passes the component Target to unanalyzed code, which may overwrite its scalar fields.
	Clobber
	// Opaque is any other call in a loop or under a permit. Only its EffectSet matters.
	Opaque
	// Inject calls the function of a dependency injection library that has Role.
	Inject
)

var stepKindNames = [...]string{"call", "dispatch", "send", "run", "run declared", "escape", "store", "clobber", "opaque", "inject"}

// StepFlags is a set of properties of a step.
type StepFlags uint16

// The properties of a step.
const (
	// CallsSupplied marks a Call of a function that a caller supplies. The caller that creates the function executes it.
	CallsSupplied StepFlags = 1 << iota
	// SendsLocally says that the analysis of the package alone sees an outbound call in the step.
	SendsLocally
	// Conditional marks a Store that does not happen in every call, and AddsElement one that adds to a slice or map.
	Conditional
	AddsElement
	// RunsNow marks an Escape whose callee runs its callbacks before it returns, and MayProtect one that may be a policy.
	RunsNow
	MayProtect
	// AddsMiddleware marks an Escape that adds middleware to the router Args[0].
	AddsMiddleware
	// MayEscape marks a Dispatch whose arguments may hold first-party code.
	MayEscape
	// IsMethod marks the call of a method. Args[0] of such an Escape is the receiver.
	IsMethod
	// ReadOnly marks a call whose requests change nothing, and QueriesDatabase one that is itself a database call.
	ReadOnly
	QueriesDatabase
)

// Step is one instruction of a Body.
type Step struct {
	Kind  StepKind
	Flags StepFlags
	Site  *ref.Site
	// Frames are those that the function's own statements put around the step.
	Frames summary.Frames
	// Guards hold whenever the step runs.
	Guards summary.Guards
	// EffectSet is what the step does if the linker learns nothing more.
	EffectSet catalog.EffectSet

	Target *term.Term
	Args   []*term.Term
	Name   string
	// Path holds the field selectors of a Store, each with the field's catalog key as its Text.
	Path     []*term.Term
	Declared summary.Frames
	// Methods lists the methods of the interface of a Dispatch, and ArgumentMethods those that unanalyzed code can call on an argument.
	Methods, ArgumentMethods []string
	// Signature is that of the method of a Dispatch.
	Signature string
	// Route is the constant path under which an Escape may register a handler.
	Route string
	// Role is that of the callee of an Inject, and Params holds the types of its arguments.
	Role   catalog.ContainerRole
	Params []Slot
}

// Is reports whether s has any of flags.
func (s *Step) Is(flags StepFlags) bool { return s.Flags&flags != 0 }

func (s *Step) String() string {
	text := stepKindNames[s.Kind]
	if s.Name != "" {
		text += " " + s.Name
	}
	if s.Target != nil {
		text += " " + s.Target.String()
	}
	for _, selector := range s.Path {
		text += "." + selector.Name
	}
	if len(s.Args) > 0 {
		text += " (" + strings.Join(term.Map(s.Args, (*term.Term).String), ", ") + ")"
	}
	if len(s.Frames) > 0 {
		text += " under " + s.Frames.String()
	}
	return text
}

// String prints one line for each step and result.
func (b *Body) String() string {
	var lines []string
	for _, step := range b.Steps {
		lines = append(lines, fmt.Sprintf("%d: %s", step.Site.Index, step))
	}
	for _, result := range b.Results {
		if result != nil {
			lines = append(lines, "return "+result.String())
		}
	}
	return strings.Join(lines, "\n")
}
