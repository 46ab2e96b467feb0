package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/rule"
)

const usage = `reslint finds outbound calls that are unprotected, or protected in ways that do not work.

Usage:
  reslint [flags] [packages]       lint; ./... by default
  reslint map [flags] [packages]   list every outbound call and its policies
  reslint init [packages]          write a commented .reslint.yaml
  reslint rules                    list the rules
  reslint explain RULE             describe a rule
  reslint install gopls [-force]   build gopls with the rules linked in, into GOBIN
  reslint version

Flags:
  -C dir                run as if started in dir
  -config file          read the settings from file
  -tags list            build tags, separated by commas
  -enable ids           rule ids or analyzer names to add; "all" includes the strict rules
  -disable ids          rule ids or analyzer names to drop
  -format name          text, json, sarif, github or gitlab; for map: table, json or html
  -by system|entry      for map: list the calls of each system, or the systems of each route, RPC method and job
  -fail-on severity     exit 1 from this severity up: error, or warning (the default)
  -baseline file        report only the findings that are not in file; "off" ignores the setting
  -write-baseline file  record the findings in file
  -fix                  apply the safe fixes, and report the remaining findings
  -diff                 print the safe fixes as a patch, and change nothing
  -force                for install: replace a stock gopls, instead of installing reslint-gopls beside it
  -cpuprofile file      write a CPU profile, to go with a report of a slow run

Environment:
  RESLINT_CONFIG        the settings file, unless -config is given
  RESLINT_CACHE         the cache directory, or "off"

The exit code is 0 if clean, 1 if there are findings (see -fail-on), and 2 if some code could not be analyzed.
`

// subcommandFlags lists the flags that each subcommand takes. Linting takes all but -by and -force.
var subcommandFlags = map[string][]string{
	"map":     {"C", "config", "tags", "format", "by", "cpuprofile"},
	"init":    {"C", "tags"},
	"rules":   {"C", "config", "enable", "disable"},
	"explain": {"C"},
	"install": {"C", "force"},
	"version": {"C"},
	"help":    {"C"},
}

// options are the parsed command line.
type options struct {
	// subcommand is empty for linting.
	subcommand string
	args       []string
	// dir is absolute, with symlinks resolved. The other paths are absolute or empty.
	dir, config             string
	baseline, writeBaseline string
	cpuProfile              string
	tags, enable, disable   listFlag
	format, grouping        string
	failOn                  rule.Severity
	fix, diff, force        bool
}

// listFlag is a flag that takes a list, and may be repeated.
type listFlag []string

func (w *listFlag) String() string { return strings.Join(*w, ",") }

func (w *listFlag) Set(list string) error {
	*w = append(*w, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
	return nil
}

func (o *options) parse(args []string) error {
	flags := flag.NewFlagSet("reslint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.dir, "C", ".", "")
	flags.StringVar(&o.config, "config", "", "")
	flags.Var(&o.tags, "tags", "")
	flags.Var(&o.enable, "enable", "")
	flags.Var(&o.disable, "disable", "")
	flags.StringVar(&o.format, "format", "text", "")
	flags.StringVar(&o.grouping, "by", "system", "")
	flags.StringVar((*string)(&o.failOn), "fail-on", string(rule.Warning), "")
	flags.StringVar(&o.baseline, "baseline", "", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.force, "force", false, "")
	flags.StringVar(&o.cpuProfile, "cpuprofile", "", "")
	showVersion := flags.Bool("version", false, "")

	// Flags may come before, between and after the other arguments.
	var parseErr error
	for len(args) > 0 {
		// Parsing continues after an invalid flag, so that a later -format applies to the error.
		err := flags.Parse(args)
		parseErr = cmp.Or(parseErr, err)
		isFlagConsumed := err != nil && flags.NArg() < len(args)
		if args = flags.Args(); !isFlagConsumed && len(args) > 0 {
			o.args, args = append(o.args, args[0]), args[1:]
		}
	}
	if parseErr != nil {
		return fmt.Errorf("%w; see reslint -help", parseErr)
	}
	if *showVersion {
		o.subcommand = "version"
		return nil
	}
	if len(o.args) > 0 && subcommandFlags[o.args[0]] != nil {
		o.subcommand, o.args = o.args[0], o.args[1:]
	}
	if err := o.validateFlags(flags); err != nil {
		return err
	}
	return o.resolvePaths()
}

// validateFlags rejects flags and arguments that would otherwise be ignored.
func (o *options) validateFlags(flags *flag.FlagSet) (err error) {
	flags.Visit(func(setFlag *flag.Flag) {
		switch value := setFlag.Value.String(); {
		case slices.Contains([]string{"config", "baseline", "write-baseline", "cpuprofile"}, setFlag.Name) && !isFileName(value):
			err = fmt.Errorf("-%s needs a file's name, and got %q", setFlag.Name, value)
		case o.subcommand != "" && !slices.Contains(subcommandFlags[o.subcommand], setFlag.Name):
			err = fmt.Errorf("%s does not take -%s", o.subcommand, setFlag.Name)
		case setFlag.Name == "fail-on" && o.failOn != rule.Error && o.failOn != rule.Warning:
			err = fmt.Errorf("-fail-on needs error or warning, and got %q", value)
		case o.subcommand == "" && setFlag.Name == "by":
			err = errors.New("only map takes -by")
		case o.subcommand == "" && setFlag.Name == "force":
			err = errors.New("only install takes -force")
		case o.writeBaseline != "" && slices.Contains([]string{"baseline", "fix", "diff", "format", "fail-on"}, setFlag.Name):
			err = fmt.Errorf("-write-baseline cannot be combined with -%s", setFlag.Name)
		case o.diff && setFlag.Name == "format":
			err = errors.New("-diff prints a patch, so it cannot be combined with -format")
		}
	})
	if len(o.args) > 0 && (o.subcommand == "rules" || o.subcommand == "version") {
		return fmt.Errorf("%s takes no arguments", o.subcommand)
	}
	return err
}

// isFileName reports false for a pattern or a flag, which a flag consumes when its value is omitted.
func isFileName(value string) bool {
	return value != "" && !strings.HasPrefix(value, "-") && !strings.HasSuffix(value, "...")
}

func (o *options) resolvePaths() (err error) {
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	// The go command resolves symlinks before it searches for go.mod, and reports resolved file paths.
	if o.dir, err = filepath.EvalSymlinks(o.dir); err != nil {
		return fmt.Errorf("-C: %w", err)
	}
	if info, err := os.Stat(o.dir); err == nil && !info.IsDir() {
		return fmt.Errorf("-C: %s is not a directory", o.dir)
	}
	for _, path := range []*string{&o.config, &o.baseline, &o.writeBaseline, &o.cpuProfile} {
		isOff := path == &o.baseline && *path == baselineOff
		if *path != "" && !isOff && !filepath.IsAbs(*path) {
			*path = filepath.Join(o.dir, *path)
		}
	}
	return nil
}
