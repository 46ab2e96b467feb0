// Command reslint finds outbound calls that are unprotected, or protected in ways that do not work.
// It is also a tool for go vet -vettool.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/reslint/reslint/internal/cli"
	"github.com/reslint/reslint/internal/vettool"
)

func main() {
	// The garbage collector counts ballast as live, so a short run needs few collections, while a long run
	// keeps the usual heap target. ballast is never written, so it uses no resident memory.
	ballast := make([]byte, 48<<20)

	if vettool.IsVetInvocation(os.Args[1:]) {
		vettool.Main()
	}
	code := cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(code)
}
