// Package cli is the reslint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/ruledoc"
	"github.com/reslint/reslint/internal/suite"
	"github.com/reslint/reslint/internal/terminal"
)

// The exit codes, which are the same in every format.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// command is one invocation.
type command struct {
	options
	stdout, stderr io.Writer
	newSuite       func(config.Settings, suite.Options) (*suite.Suite, error)
	// isReportStarted is set once the findings are being written to stdout.
	isReportStarted bool
}

// Run runs the command with the arguments that follow its name, and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return (&command{stdout: stdout, stderr: stderr, newSuite: suite.New}).run(ctx, args)
}

func (c *command) run(ctx context.Context, args []string) int {
	code, err := c.dispatch(ctx, args)
	if errors.Is(err, flag.ErrHelp) {
		code = exitClean
		_, err = io.WriteString(c.stdout, usage)
	}
	if err != nil {
		c.printError(err.Error())
		c.writeFailedReport(err)
		return exitFailed
	}
	return code
}

func (c *command) dispatch(ctx context.Context, args []string) (int, error) {
	if err := c.parse(args); err != nil {
		return exitFailed, err
	}
	if c.cpuProfile != "" {
		file, err := os.Create(c.cpuProfile)
		if err != nil {
			return exitFailed, err
		}
		defer func() { _ = file.Close() }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return exitFailed, err
		}
		defer pprof.StopCPUProfile()
	}
	switch c.subcommand {
	case "explain":
		return exitClean, c.runExplain()
	case "rules":
		return exitClean, c.runRules()
	case "init":
		return c.runInit(ctx)
	case "map":
		return c.runMap(ctx)
	case "install":
		return exitClean, c.runInstall(ctx)
	case "version":
		_, err := fmt.Fprintf(c.stdout, "reslint %s %s %s/%s\n", getVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return exitClean, err
	case "help":
		return exitClean, flag.ErrHelp
	}
	return c.runLint(ctx)
}

func (c *command) runExplain() error {
	if len(c.args) != 1 {
		return errors.New("explain takes one rule id, such as R-RES-CB-X3; reslint rules lists them")
	}
	return ruledoc.Explain(c.stdout, suite.Rules(), c.args[0])
}

func (c *command) runRules() error {
	settings, err := c.loadSettings(c.dir)
	if err != nil {
		return err
	}
	analyzerSuite, err := c.newSuite(settings, suite.Options{Command: true})
	if err != nil {
		return err
	}
	return ruledoc.List(c.stdout, suite.Rules(), append([]*rule.Rule{}, analyzerSuite.Enabled...), analyzerSuite.Settings)
}

// printError writes a message to standard error, with later lines indented under the first.
func (c *command) printError(message string) {
	prefix := "reslint: "
	for line := range strings.Lines(message) {
		line = terminal.Escape(strings.TrimSpace(line))
		// A compile error quotes the user's code, and GitHub Actions runs a line that starts with "::" as a
		// workflow command.
		if rest, ok := strings.CutPrefix(line, "::"); ok {
			line = `\x3a:` + rest
		}
		_, _ = fmt.Fprintln(c.stderr, prefix+line)
		prefix = "\t"
	}
}

func (c *command) getRelativePath(path string) string { return output.MakeRelative(c.dir, path) }

func getVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
