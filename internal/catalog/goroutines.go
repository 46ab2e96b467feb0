package catalog

// WaitingFunc matches the name of an unanalyzed function that waits for a goroutine or for a peer.
var WaitingFunc = compileWords(`^(a?wait|recv|receive)`)

// IsPipeFunc reports whether the function name of the package at path creates a synchronous pipe.
func IsPipeFunc(path, name string) bool {
	return name == "Pipe" && (path == "io" || path == "net" || path == "os")
}
