// Command golangci-lint is golangci-lint with the reslint plugin linked in. It is
// what "golangci-lint custom" builds, but needs only the Go module proxy.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/reslint/reslint/plugin"
)

func main() {
	// With this version, golangci-lint keys its cache by the executable, so a rebuild invalidates cached
	// findings.
	build := commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version(), Commit: "?", Date: "?"}
	if err := commands.Execute(build); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
