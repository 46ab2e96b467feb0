// Command gopls is the Go language server with reslint's rules linked in.
// It takes the same commands, flags and settings as upstream gopls.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/settings"
	"golang.org/x/tools/gopls/internal/version"

	"github.com/reslint/reslint/plugin/editor"
)

func main() {
	// Editors choose features by the version, which must be gopls's and not this module's.
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range build.Deps {
			if dep.Path == "golang.org/x/tools/gopls" {
				version.VersionOverride = dep.Version
			}
		}
	}
	if err := startSession(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "reslint:", err)
		os.Exit(2)
	}
	cmd.Main()
}

// startSession adds reslint to gopls's analyzers with the settings of the working directory. If args start
// the server, a proxy keeps that analyzer current. Otherwise it covers the modules of the files in args.
func startSession(ctx context.Context, args []string) error {
	workingDirectory, err := os.Getwd()
	if err != nil {
		return err
	}
	session := editor.NewSession([]string{workingDirectory})
	if isServeCommand(args) {
		registerAnalyzer(session)
		return startProxy(ctx, session)
	}
	for _, arg := range args {
		// A position follows the file name, as in main.go:3:7.
		if path, err := filepath.Abs(arg); err == nil && strings.Contains(filepath.Base(arg), ".go") {
			session.AddModuleOf(ctx, filepath.Dir(path))
		}
	}
	refreshAnalyzer(ctx, session)
	return nil
}

var builtinAnalyzers = slices.Clip(settings.AllAnalyzers)

// registerAnalyzer replaces reslint's analyzer. An analysis in progress keeps the previous slice.
func registerAnalyzer(session *editor.Session) {
	analyzer, err := session.NewAnalyzer()
	if err != nil {
		log.Fatalf("reslint: %v", err)
	}
	settings.AllAnalyzers = append(builtinAnalyzers, wrapAnalyzer(analyzer))
}

// refreshAnalyzer registers an analyzer for the saved source and settings.
func refreshAnalyzer(ctx context.Context, session *editor.Session) editor.Changes {
	changes, err := session.Refresh(ctx)
	if err != nil {
		log.Printf("reslint: cannot link, so packages are checked alone: %v", err)
	}
	registerAnalyzer(session)
	return changes
}

// booleanFlags are the flags that may precede a subcommand and take no value.
var booleanFlags = []string{"h", "help", "rpc.trace", "v", "verbose", "veryverbose", "vv"}

// isServeCommand reports whether args select the serve subcommand, which is the default.
// gopls does not export its argument parser, and other subcommands must keep their standard input.
func isServeCommand(args []string) bool {
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			return args[i] == "serve"
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if name != "" && !hasValue && !slices.Contains(booleanFlags, name) {
			i++ // the next argument is this flag's value
		}
	}
	return true
}

// wrapAnalyzer returns a settings.Analyzer, for which gopls exports no constructor.
func wrapAnalyzer(analyzer *analysis.Analyzer) *settings.Analyzer {
	record := new(settings.Analyzer)
	field := reflect.ValueOf(record).Elem().FieldByName("analyzer")
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(analyzer))
	return record
}
