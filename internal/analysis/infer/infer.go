// Package infer decides, from source, whether calling a library function sends a request.
//
// It searches the call graph breadth-first from the function to the nearest network operation. Interface methods
// are resolved by class hierarchy analysis, and function-typed fields by their stores, both within the SDK that
// declares them. A function that is passed as an argument counts as called by the caller that passes it.
//
// Only the declarations that the search reaches are parsed; see package resolve.
//
// Limits: type parameters are not substituted, so a call on a value of such a type is not followed. Nor are
// reflection, goroutines that the function does not wait for, or implementations in an unrelated module.
package infer

import (
	"go/types"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
)

// Protocol is what a call sends over.
type Protocol uint8

// The protocols.
const (
	// None means that no network operation was found, or that the function is exempt, as a constructor is.
	None Protocol = iota
	HTTP
	GRPC
	// Other is a network client of any other protocol, such as Redis, AMQP or SMTP.
	Other
)

func (p Protocol) String() string { return [...]string{"none", "HTTP", "gRPC", "other"}[p] }

// Function identifies a function, a method, or a method of an interface.
type Function struct {
	// Receiver is the name of the type that declares the method, or empty.
	Package, Receiver, Name string
}

// IdentifyFunction returns the Function for fn.
func IdentifyFunction(fn *types.Func) Function {
	function := Function{Name: fn.Name()}
	if fn.Pkg() != nil {
		function.Package = fn.Pkg().Path()
	}
	if receiver := fn.Signature().Recv(); receiver != nil {
		receiverType := types.Unalias(receiver.Type())
		if pointer, ok := receiverType.(*types.Pointer); ok {
			receiverType = types.Unalias(pointer.Elem())
		}
		function.Receiver = "interface" // a keyword, so a method of an unnamed interface matches no declaration
		if named, ok := receiverType.(*types.Named); ok {
			function.Receiver = named.Obj().Name()
		}
	}
	return function
}

// Result describes what calling a function sends. It is the zero value if Protocol is None.
type Result struct {
	Protocol Protocol
	// Module is the path of the module that declares the function.
	Module string
	// Service is the full name of the gRPC service, if it is the same constant on every path.
	Service string
	// Method is the HTTP method, if it is the same constant on every path.
	Method string
	Retry  Retry
	// MayHaveBreaker is set if code on the way to the send imports a circuit breaker.
	MayHaveBreaker bool
}

// IsOutbound reports whether the call sends over HTTP or gRPC.
func (r Result) IsOutbound() bool { return r.Protocol == HTTP || r.Protocol == GRPC }

// Retry describes a counted loop in which a library repeats a send.
type Retry struct {
	Present bool
	// Attempts is the default limit, including the first attempt. It is zero if unknown.
	Attempts int
	// Option is the function whose only argument sets the limit, or the zero value.
	Option Function
	// OptionOffset is added to that argument to get the attempts: 1 if the argument counts retries.
	OptionOffset int
}

// Package is the metadata of a package in the build.
type Package struct {
	Path, Name string
	// Module is empty in the standard library.
	Module string
	// Files are the paths of the Go files to read. Declarations in any other file are unknown.
	Files []string
	// Imports maps each import path, as written, to the Path of the imported package.
	Imports map[string]string
	// FirstParty restricts the search from this package to its own transitive imports.
	FirstParty bool
}

// Engine answers queries about one build. It is safe for concurrent use.
//
// A Result depends only on the source of the function's scope: the transitive imports of its package if that is
// first-party, and otherwise those of all the build's dependency packages that have the same publisher.
type Engine struct {
	readFile  func(importPath, file string) ([]byte, error)
	readError atomic.Pointer[error]
	libraries map[string]*library
	// bodies holds the summaries of declared functions, which are the same in every scope.
	bodies memo[*resolve.Declaration, *summary]
}

// library is a package with what the search needs to know about it.
type library struct {
	source       *resolve.Package
	module       *module
	publisher    *publisher
	isFirstParty bool
	// importsNet is set if the package is net, or transitively imports it.
	importsNet bool
	// isSearchable reports whether the search may enter the package.
	isSearchable func() bool
	getScope     func() *scope
}

// module describes the packages of one module that the build includes, other than first-party ones.
type module struct {
	// path is empty for the standard library.
	path string
	// importsNet is set if one of the packages transitively imports package net.
	importsNet bool
	// directNetImporters are those that import it themselves.
	directNetImporters []*resolve.Package
}

// publisher holds the packages of the modules that may form one SDK, other than first-party ones.
type publisher struct {
	libraries []*library
	getScope  func() *scope
}

// GetPublisher returns the account of modulePath on a code host, and otherwise its domain.
func GetPublisher(modulePath string) string {
	domain, rest, _ := strings.Cut(modulePath, "/")
	if account, _, _ := strings.Cut(rest, "/"); slices.Contains(codeHosts, domain) {
		return domain + "/" + account
	}
	return domain
}

// NewEngine returns an Engine for packages, in which each package follows those that it imports.
func NewEngine(packages []Package, readFile func(importPath, file string) ([]byte, error)) *Engine {
	engine := &Engine{readFile: readFile, libraries: make(map[string]*library, len(packages))}
	modules, publishers := map[string]*module{}, map[string]*publisher{}
	for _, metadata := range packages {
		publisherName := GetPublisher(metadata.Module)
		if modules[metadata.Module] == nil {
			modules[metadata.Module] = &module{path: metadata.Module}
		}
		if publishers[publisherName] == nil {
			created := new(publisher)
			created.getScope = sync.OnceValue(func() *scope { return newScope(engine, created.libraries) })
			publishers[publisherName] = created
		}
		engine.addLibrary(metadata, modules[metadata.Module], publishers[publisherName])
	}
	return engine
}

func (e *Engine) addLibrary(metadata Package, owner *module, ownerPublisher *publisher) {
	source := &resolve.Package{Path: metadata.Path, Name: metadata.Name, Imports: map[string]*resolve.Package{}}
	lib := &library{source: source, module: owner, publisher: ownerPublisher, isFirstParty: metadata.FirstParty, importsNet: metadata.Path == "net"}
	e.libraries[metadata.Path] = lib
	for written, path := range metadata.Imports {
		if imported := e.libraries[path]; imported != nil {
			source.Imports[written] = imported.source
			lib.importsNet = lib.importsNet || imported.importsNet
		}
	}
	// A package that imports no network code can still call an interface that its module implements elsewhere.
	lib.isSearchable = sync.OnceValue(func() bool {
		return owner.path != "" && (lib.importsNet || !lib.isFirstParty && owner.importsNet) && !isOpaquePackage(metadata)
	})
	source.IsVisible = func() bool { return lib.isSearchable() || declaresOperations(metadata.Path) }
	source.ReadFiles = func() [][]byte { return e.readFiles(metadata) }
	if lib.isFirstParty {
		lib.getScope = sync.OnceValue(func() *scope { return newScope(e, []*library{lib}) })
		return
	}
	lib.getScope, ownerPublisher.libraries = ownerPublisher.getScope, append(ownerPublisher.libraries, lib)
	owner.importsNet = owner.importsNet || lib.importsNet
	if source.Imports["net"] != nil {
		owner.directNetImporters = append(owner.directNetImporters, source)
	}
}

func (e *Engine) readFiles(metadata Package) (contents [][]byte) {
	for _, file := range metadata.Files {
		content, err := e.readFile(metadata.Path, file)
		if err != nil {
			e.readError.CompareAndSwap(nil, &err)
		}
		contents = append(contents, content)
	}
	return contents
}

func (e *Engine) getLibrary(file *resolve.File) *library { return e.libraries[file.Package.Path] }

// Infer returns what calling function sends. It fails once any source file has been unreadable.
func (e *Engine) Infer(function Function) (Result, error) {
	var result Result
	if lib := e.libraries[function.Package]; lib != nil && lib.isSearchable() {
		if target := lib.source.FindCallee(function.Receiver, function.Name); target.IsCallable() && !isExempt(target, lib.isFirstParty) {
			result = searchCallGraph(lib, target)
		}
		if result.Protocol != None {
			result.Module = lib.module.path
		}
	}
	if err := e.readError.Load(); err != nil {
		return Result{}, *err
	}
	return result, nil
}
