// Package term is the abstract domain of the analysis: symbolic values over a function's parameters.
//
// A Term is an immutable expression DAG. A pointer has the same term as its pointee, and a slice of
// unknown length stands for its elements. The domain is a join-semilattice: Join forms the union of
// alternatives, and Unknown is its top element.
//
// Terms deeper than MaxDepth become Truncated. A union or list that passes its bound keeps every
// function, object and policy error, and replaces the other members by Truncated, so that no call
// target is lost. Truncated is an unknown value that later stages report where it decides a call.
package term

import (
	"math"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/catalog"
)

// The bounds on one term.
const (
	MaxDepth        = 32
	MaxAlternatives = 8
	MaxItems        = 48
)

// Op is the kind of a term.
type Op uint8

// The kinds of term.
const (
	OpUnknown Op = iota
	// OpZero is nil, or a variable that was never assigned.
	OpZero
	OpNumber
	OpText
	// OpParam is parameter Index, the receiver first, of the function with the ID Name.
	OpParam
	// OpGlobal is the package-level variable Name.
	OpGlobal
	// OpField is the field Name of Args[0].
	OpField
	// OpCall is the result of an uninterpreted function. Name is its catalog key or one of the Key constants.
	OpCall
	// OpObject is a struct that analyzed code allocates. Name is the catalog key of its type, if it has one.
	OpObject
	// OpFunc is a function value. Args holds a bound receiver.
	OpFunc
	OpList
	OpUnion
	// OpBinary applies the Operator in Index to two Args.
	OpBinary
	// OpApply is result Index of calling the unresolved Args[0] with the other Args.
	OpApply
	// OpUpdate is Args[0] after the unresolved function Args[1] received it as parameter Index.
	OpUpdate
	// OpError is the error of the policy execution or outbound call in Args[0].
	OpError
	// OpResponse is the response to the outbound call in Args[0].
	OpResponse

	// The remaining kinds occur only in the linker and its input.

	// OpResult is result Index of the call at Site, which the linker executes.
	OpResult
	// OpAlloc is the component that Site allocates in the current call.
	OpAlloc
	// OpRef is the component with the number Index in the linker's heap.
	OpRef
)

// The names of the OpCall terms that stand for language features rather than library functions.
const (
	// ChannelKey is a new channel. Its argument is the capacity.
	ChannelKey = "channel"
	// PermitKey is a channel that serves as a semaphore. Its argument is the channel.
	PermitKey = "permit"
	// PolicyContextKey is the context that a policy passes to its callback. Its arguments are the parent and the policy.
	PolicyContextKey = "policy context"
	// ChildContextKey is a context that an unknown function derived from its argument.
	ChildContextKey = "child context"
	// LoopKey is a hand-written loop as a retry policy. Its arguments have the roles in LoopRoles,
	// its Index holds LoopTraits, and its Number is the sum of its delays, or zero if that is not constant.
	LoopKey = "loop"
	// OperationKey is a call of a generated client or an SDK. Its Text is the HTTP method, its Index
	// holds OperationTraits, and its arguments are the client, the context, the body, a list of the rest,
	// the name of the system, and the SDK's built-in policies or Zero.
	OperationKey = "operation"
)

// OperationSystemIndex is the index of the argument of an OperationKey term whose Text names its system.
const OperationSystemIndex = 4

// LoopRoles gives the role of each argument of a LoopKey term.
var LoopRoles = []catalog.Role{
	catalog.Attempts, catalog.Delay, catalog.BackoffFactor, catalog.ErrorFilter, catalog.Schedule, catalog.Backoff, catalog.MaxElapsed,
	catalog.Context,
}

// LoopTraits is a set of properties of a LoopKey term.
type LoopTraits int

// The properties of a loop.
const (
	// RepeatsOnlyRejections says that it repeats only a request that the server refused to process, with status 429 or 401.
	RepeatsOnlyRejections LoopTraits = 1 << iota
	// Reauthenticates says that the status is 401.
	Reauthenticates
)

// IsLoop reports whether t, which may be nil, is a LoopKey term with any of traits.
func (t *Term) IsLoop(traits LoopTraits) bool {
	return t != nil && t.Name == LoopKey && LoopTraits(t.Index)&traits != 0
}

// OperationTraits is a set of properties of an OperationKey term.
type OperationTraits int

// The properties of an operation.
const (
	RPCOperation OperationTraits = 1 << iota
	SDKOperation
	// TimedOperation has a timeout by default.
	TimedOperation
	ProbeOperation
	// StatusIgnoringOperation returns no error for a 5xx response.
	StatusIgnoringOperation
)

// The names of the fields that the analysis adds to a value.
const (
	// ContextField is the context of a request that is built step by step.
	ContextField = "(context)"
	// SendMethodField is the RoundTrip or Do method of a hand-written transport.
	SendMethodField = "(send)"
)

// Flags is a set of properties of a term.
type Flags uint32

// The properties of a term.
const (
	// MayBeClobbered marks a value whose address unknown code received.
	MayBeClobbered Flags = 1 << iota
	// Partial marks an object or map with members that are not listed.
	Partial
	// ErrorDropped marks a parsed value whose parse error is discarded.
	ErrorDropped
	// CancelDeferred marks a context that is canceled when the function that derived it returns.
	CancelDeferred
	// Copied marks a struct that was read by value.
	Copied
	// Inert marks the result of a library function that sets no option in the catalog.
	Inert
	// GeneratedClient marks what a generated constructor or option returned.
	GeneratedClient
	// MayProtect marks what an unknown policy library returned.
	MayProtect
	// Sentinel marks a package-level error variable.
	Sentinel
	// StatefulBackoff marks a back-off that holds the state of one execution.
	StatefulBackoff
	// Scalar marks a value whose type cannot hold a client or a policy.
	Scalar
	// Ticker marks a value whose type is a ticker.
	Ticker
	// Integer marks an OpBinary whose result is truncated to an integer.
	Integer
	// InProcess marks an RPC client that calls a server in the same process.
	InProcess
	// ExceedsBound marks an OpUnknown that replaces a value which passed a bound, or an object whose fields did.
	ExceedsBound
)

// The values of Term.Operand that are no operand's index.
const (
	// NoOperand marks the result of the definition.
	NoOperand = -1
	// LoopOperand marks a value that belongs to the loop around the definition.
	LoopOperand = -2
)

// Term is a symbolic value. Build one with New and never modify it afterwards.
type Term struct {
	Op    Op
	Flags Flags
	// Policy is the kind of policy that the static type shows.
	Policy catalog.PolicyKind
	Index  int
	Number float64
	Name   string
	Text   string
	Args   []*Term
	// Fields were assigned after the value was created.
	Fields []Field
	// StoredValue is what the declaring package stores in a field or variable.
	StoredValue *Term
	// Body is the ID of the summary of an OpFunc, if it has one.
	Body string
	// Captured binds the parameters of the functions that enclose a closure.
	Captured []Binding

	// HasFreeVars, Depth and Hash are computed by New. Equal terms have equal hashes.
	HasFreeVars bool
	Depth       uint8
	Hash        uint64
	// Size counts the nodes of a term in a fact.
	Size int

	// Definition is where the value first appears in its package, as the operand with the index Operand.
	Definition *ref.Site
	Operand    int
	// Site is where it appears in the current function: the definition, or a call that returns it.
	Site *ref.Site
	// Func is the owner of an OpParam or the code of an OpFunc. It is nil in a fact.
	Func *ref.Func
	// Symbol is the full name of the declared function or method that an OpFunc refers to. It is empty in a fact.
	Symbol string
	// Var is the variable of an OpField or OpGlobal, and Type the dynamic type. Both are nil in a fact.
	Var  *ref.Var
	Type *ref.Type
}

// Field is a field with its value.
type Field struct {
	Name string
	// Key is the field's catalog key, if it has one.
	Key   string
	Value *Term
}

// Binding gives the arguments of the function with the ID Owner.
type Binding struct {
	Owner string
	Args  []*Term
}

// The constant terms.
var (
	Unknown = &Term{}
	// Truncated is Unknown as the result of a bound, rather than of unanalyzed code.
	Truncated = &Term{Flags: ExceedsBound}
	Zero      = &Term{Op: OpZero, Hash: 1}
)

const hashPrime = 1099511628211

// New returns t with its derived fields computed, or Truncated if it is deeper than MaxDepth.
func New(t Term) *Term {
	t.HasFreeVars = t.Op == OpParam || t.Op == OpResult || t.Op == OpAlloc || t.Op == OpFunc && t.MayCapture()
	t.Depth = 0
	t.Hash = hashSuffix(t.Name) ^ hashSuffix(t.Text)*3 ^ math.Float64bits(t.Number) ^ uint64(t.Index)<<8 ^ uint64(t.Op)
	include := func(child *Term) {
		t.HasFreeVars = t.HasFreeVars || child.HasFreeVars
		t.Depth = max(t.Depth, child.Depth+1)
		t.Hash = t.Hash*hashPrime ^ child.Hash
	}
	for _, arg := range t.Args {
		include(arg)
	}
	for _, field := range t.Fields {
		t.Hash += hashSuffix(field.Name)
		include(field.Value)
	}
	for _, binding := range t.Captured {
		for _, arg := range binding.Args {
			include(arg)
		}
	}
	if t.Depth > MaxDepth {
		return Truncated
	}
	return &t
}

// hashSuffix hashes the end of text, where qualified names differ. Equal resolves the collisions.
func hashSuffix(text string) uint64 {
	const suffixLength = 40
	hash := uint64(len(text))
	for i := max(0, len(text)-suffixLength); i < len(text); i++ {
		hash = (hash ^ uint64(text[i])) * hashPrime
	}
	return hash
}

// NewNumber returns a numeric constant. Booleans are 0 and 1, and durations are in nanoseconds.
func NewNumber(value float64) *Term { return New(Term{Op: OpNumber, Number: value}) }

// NewText returns a string constant.
func NewText(value string) *Term { return New(Term{Op: OpText, Text: value}) }

// NewUninterpretedCall returns the result of a call at site whose body is not analyzed.
// It keeps args, since the result may be built from them.
func NewUninterpretedCall(name string, args []*Term, site *ref.Site) *Term {
	retained := Map(args, func(arg *Term) *Term {
		if arg.Depth > MaxDepth/2 {
			return Truncated
		}
		return arg
	})
	return New(Term{Op: OpCall, Name: name, Args: retained, Definition: site, Operand: NoOperand, Site: site})
}

// Map returns the result of transform for each of items.
func Map[From, To any](items []From, transform func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = transform(item)
	}
	return results
}
