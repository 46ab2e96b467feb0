// Package vettool makes the command a tool for go vet -vettool.
//
// vet's cache keys cover neither the settings nor the packages that import a package, and its cache does not
// record an analyzer's error. This package prevents these from hiding a finding.
package vettool

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/suite"
)

// IsVetInvocation reports whether the arguments are go vet's.
func IsVetInvocation(args []string) bool {
	if len(args) == 0 {
		return false
	}
	return slices.Equal(args, []string{"-flags"}) || slices.Equal(args, []string{"-V=full"}) ||
		strings.HasSuffix(args[len(args)-1], string(os.PathSeparator)+"vet.cfg")
}

// Main runs the go vet tool protocol, and exits.
func Main() { runTool(suite.New) }

type suiteFactory func(config.Settings, suite.Options) (*suite.Suite, error)

func runTool(newSuite suiteFactory) {
	var settings config.Settings
	var current *unit
	switch last := os.Args[len(os.Args)-1]; last {
	case "-V=full":
		id, err := computeBuildID(newSuite)
		exitOnError(err)
		fmt.Printf("reslint version devel buildID=%x\n", id)
		os.Exit(0)
	case "-flags":
	default:
		var err error
		current, err = readUnit(last)
		exitOnError(err)
		settings, err = current.loadSettings()
		exitOnError(err)
	}

	analyzerSuite, err := newSuite(settings, suite.Options{})
	exitOnError(err)
	analyzers := append([]*analysis.Analyzer{analyzerSuite.Model}, analyzerSuite.Analyzers...)
	if current != nil && current.isInMainModule() && !current.VetxOnly {
		record, err := current.loadRecord(newRecordAnalyzer(newSuite))
		exitOnError(err)
		replayRecord(record, analyzerSuite.Analyzers)
	}
	if current != nil {
		for _, analyzer := range analyzers {
			analyzer.Run = current.wrapWithExitOnFailure(analyzer.Name, analyzer.Run)
		}
	}
	unitchecker.Main(analyzers...)
}

// exitOnError exits if err is not nil. If an analyzer returned err instead, vet would cache the unit's facts
// but not the error, and the next run would pass.
func exitOnError(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "reslint:", err)
		os.Exit(2)
	}
}
