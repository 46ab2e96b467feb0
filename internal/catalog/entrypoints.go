package catalog

// CloseMethod releases an object, and so is no use of it.
const CloseMethod = "Close"

// IsHandlerInterface reports whether the type name of the package importPath is the standard interface of a request handler.
func IsHandlerInterface(importPath, name string) bool {
	return importPath == "net/http" && name == "Handler"
}

// IsHandlerMethod reports whether name is that of the method by which a handler type serves a request.
func IsHandlerMethod(name string) bool {
	return name == ServeHTTPMethod || name == "Check" || name == "Handle"
}

// IsNextHandlerMethod reports whether name is that of a method by which a middleware passes a request on.
func IsNextHandlerMethod(name string) bool { return name == ServeHTTPMethod || name == "Next" }

// IsBreakerInterface reports whether name is that of a library's interface that only breakers implement.
func IsBreakerInterface(name string) bool { return name == "CircuitBreaker" }

// IsURLType reports whether the type name of the package importPath is a parsed URL.
func IsURLType(importPath, name string) bool { return importPath == "net/url" && name == "URL" }
