package catalog

import "slices"

// MiddlewareMethods are the methods by which routers take middleware for all their routes.
var MiddlewareMethods = []string{"Use", InlineMiddlewareMethod, "Pre"}

// InlineMiddlewareMethod returns a group with the middleware, and leaves its receiver unchanged.
const InlineMiddlewareMethod = "With"

// Registration matches the name of a function that stores a callback to run it later, such as Subscribe or OnMessage.
var Registration = compileWords(`^(add|append|bind|consume|handle|listen|on|receive|register|schedule|serve|set|start|subscribe|watch)`)

// The keys of the functions by which the linker states the deadline of an inbound request.
const (
	ContextWithTimeout = "context.WithTimeout"
	RequestWithContext = "net/http.Request.WithContext"
)

// IsCommandLibrary reports whether the package importPath parses a command line and runs one subcommand.
func IsCommandLibrary(importPath string) bool {
	return slices.ContainsFunc(servers, func(library Library) bool {
		return slices.Contains(library.Paths, importPath) &&
			slices.ContainsFunc(library.Symbols, func(spec SymbolSpec) bool { return spec.Kind == CLIParam })
	})
}

// IsSignalChannel reports whether elementType is that of a channel of operating system signals.
func IsSignalChannel(elementType string) bool { return elementType == "os.Signal" }
