// Package ref identifies the functions, instructions, variables and types of a program as plain data.
//
// A reference holds no pointer into go/ssa or go/types, so the stages that use only references
// also run on summaries that were read from the cache. References are compared by pointer.
// Package source maps the references of the package under analysis back to SSA by their Index.
package ref

import (
	"go/token"
	"slices"
)

// Func is a declared function or a closure.
type Func struct {
	// ID is unique in the program, such as "(*example.com/bank.Client).Charge$1".
	ID      string
	Index   int
	Package string
	// Parent is the function that contains a closure.
	Parent *Func

	// Name, Pos and the receiver are those of the outermost declaration.
	Name        string
	Pos         token.Pos
	Receiver    string
	ReceiverPos token.Pos
	// Overrides names the embedded generated client whose method this one, or its sole caller, shadows.
	Overrides string

	HasReceiver, HasFreeVars bool
	// HasRoundTripSignature says that it takes one *http.Request and returns an *http.Response.
	HasRoundTripSignature bool
	// IsLowLevelClient marks code whose callers must apply the policy, such as a generated client.
	IsLowLevelClient bool
	// IsAdapter marks a method of a hand-written type that makes outbound calls.
	IsAdapter bool
	// IsHandler marks a function that serves inbound requests, and InHandler also the closures in one and the helpers that only it calls.
	IsHandler, InHandler bool
	// IsRPCMethod marks a handler that implements a generated server interface and takes no HTTP request.
	IsRPCMethod bool
	// IsRPCStream marks an RPC method that sends or receives a stream.
	IsRPCStream bool
	// IsServerInterceptor marks a handler that runs around each method of an RPC server.
	IsServerInterceptor bool
	// InTransport marks a RoundTripper or an interceptor, the closures in one and the helpers that only it calls.
	InTransport bool
	// IsCommand marks the function that a command-line library runs for a subcommand.
	IsCommand bool
	// RunsAtStartup says that only main, init or a command reaches it, outside any event loop.
	RunsAtStartup bool
}

// String returns the name that messages use.
func (f *Func) String() string {
	name := f.Name
	if f.Receiver != "" {
		name = f.Receiver + "." + name
	}
	for closure := f; closure.Parent != nil; closure = closure.Parent {
		if closure.IsHandler && !f.FindOutermost().IsHandler {
			return "the handler in " + name
		}
	}
	return name
}

// FindOutermost returns the declared function that contains f, or f itself.
func (f *Func) FindOutermost() *Func {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}

// Encloses reports whether inner is f or a closure in f. Either may be nil.
func (f *Func) Encloses(inner *Func) bool {
	for ; inner != nil; inner = inner.Parent {
		if inner == f {
			return true
		}
	}
	return false
}

// Site is an instruction or a loop.
type Site struct {
	Index int
	Func  *Func
	// Block is the index of the instruction's basic block, or of the loop's header.
	Block int
	// LoopBlocks lists the blocks of a loop in ascending order. It is nil for an instruction.
	LoopBlocks []int
}

// IsLoop reports whether s is a loop. It accepts nil.
func (s *Site) IsLoop() bool { return s != nil && s.LoopBlocks != nil }

// Contains reports whether s is a loop and inner lies in it.
func (s *Site) Contains(inner *Site) bool {
	if !s.IsLoop() || inner == nil || inner.Func != s.Func {
		return false
	}
	_, found := slices.BinarySearch(s.LoopBlocks, inner.Block)
	return found
}

// Var is a struct field or a package-level variable.
type Var struct {
	Index int
	// ID is the import path, the name of a field's struct, and the variable's name.
	ID          string
	Package     string
	IsExported  bool
	IsInterface bool
	// IsInComponent marks a field of a component and a first-party package-level variable, which the linker keeps in its heap.
	IsInComponent bool
	// ComponentType is set if the variable holds a component by value.
	ComponentType *Type
	// IsLibraryStruct says that it holds a library's struct by value, whose zero value is usable.
	IsLibraryStruct bool
	// MayBeDecoded marks a scalar field with a struct tag.
	MayBeDecoded bool
}

// Type is the dynamic type of a value.
type Type struct {
	Index int
	// ID is the import path and name of the named type, without pointer or type arguments.
	ID string
	// IsGeneratedClient marks a generated client or one of its option types.
	IsGeneratedClient bool
	// HasUserMethods marks a type with methods that is not in the catalog.
	HasUserMethods bool
	IsReader       bool
}

// Range is a range of source. In is nil outside functions.
type Range struct {
	Pos, End token.Pos
	In       *Func
}

// NamedRange is a range with the name of the code in it.
type NamedRange struct {
	Range
	Name string
}

// System is the service that an outbound call goes to.
type System struct {
	Name       string
	IsInternal bool
	// IsDeclared says that a directive or the settings name it.
	IsDeclared bool
}
