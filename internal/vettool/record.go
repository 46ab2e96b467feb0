package vettool

import (
	"context"
	"errors"
	"os"
	"strconv"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
)

func newRecordAnalyzer(newSuite suiteFactory) replay.Analyzer {
	return replay.Analyzer{Cache: cache.OpenDefault(), LoadSuite: func(moduleDir string) (*suite.Suite, error) {
		settings, err := config.Resolve("", moduleDir, suite.Names())
		if err != nil {
			return nil, err
		}
		return newSuite(settings, suite.Options{Command: true})
	}}
}

// computeRecordKey returns the cache key under which -V=full leaves the record for the units.
// They are all children of one go command.
func computeRecordKey() cache.Key {
	hostname, _ := os.Hostname() // separates containers that share a cache
	return new(cache.Digest).AddStrings("vet record", hostname, strconv.Itoa(os.Getppid())).Key()
}

// storeRecord analyzes the modules in roots, stores the record for the units, and returns its digest.
func storeRecord(analyzer replay.Analyzer, roots []string) (cache.Key, error) {
	record, err := analyzer.AnalyzeModules(context.Background(), roots...)
	if err == nil {
		err = record.ValidateCoverage()
	}
	if err != nil {
		return cache.Key{}, err
	}
	analyzer.Cache.Put(computeRecordKey(), record)
	if stored := new(replay.Record); analyzer.Cache.Get(computeRecordKey(), stored) && stored.ComputeDigest() != record.ComputeDigest() {
		return cache.Key{}, errors.New("cannot replace an outdated entry in the cache; make it writable, or set RESLINT_CACHE to another directory")
	}
	return record.ComputeFindingsDigest(), nil
}

// loadRecord returns the record that -V=full stored. Without a usable cache, it analyzes the unit's package.
func (u *unit) loadRecord(analyzer replay.Analyzer) (*replay.Record, error) {
	if record := new(replay.Record); analyzer.Cache.Get(computeRecordKey(), record) {
		return record, nil
	}
	return analyzer.AnalyzePackage(context.Background(), u.Dir)
}

// replayRecord makes analyzers report the findings in record. They run as before if it does not cover the unit.
func replayRecord(record *replay.Record, analyzers []*analysis.Analyzer) {
	var findOnce sync.Once
	var diagnostics []replay.Diagnostic
	var isRecorded bool
	for _, analyzer := range analyzers {
		checkAlone := analyzer.Run
		analyzer.Run = func(pass *analysis.Pass) (any, error) {
			findOnce.Do(func() { diagnostics, isRecorded = record.FindDiagnostics(pass) })
			if !isRecorded {
				return checkAlone(pass)
			}
			for _, d := range diagnostics {
				if d.Analyzer == analyzer.Name {
					pass.Report(d.Diagnostic)
				}
			}
			return nil, nil
		}
	}
}
