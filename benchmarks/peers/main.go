//go:build unix

// Command peers times reslint on a copy of any module, beside go vet and golangci-lint
// running the same rules, and measures what the suite adds to each host.
// Run it from the root of the repository: make bench MODULE=path.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/benchmarks/internal/measure"
)

var (
	rowsFlag = flag.String("rows", "cold,warm,edit,overhead", "what to measure")
	hostFlag = flag.String("hosts", "vet,golangci-lint,gopls", "the hosts to compare with; gopls has only an overhead row")
	runs     = flag.Int("runs", 5, "runs for the warm and edit rows, of which the median counts")
	slowRuns = flag.Int("overhead-runs", 5, "pairs of runs for an overhead row")
	editFlag = flag.String("edit", "", "the `file` to edit, relative to the module (default: one with the median number of importers)")
)

type benchmark struct {
	scratch string
	module  *module
	// hosts holds the command, then its peers.
	hosts []*host
}

func main() {
	flag.Parse()
	measure.Main(run)
}

func run(scratch string) error {
	if flag.NArg() != 1 {
		return errors.New("name one module's directory: make bench MODULE=path")
	}
	rows, err := measure.Choose(*rowsFlag, []string{"cold", "warm", "edit", "overhead"})
	if err != nil {
		return err
	}
	names, err := measure.Choose(*hostFlag, []string{"vet", "golangci-lint", "gopls", "none"})
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "none" })

	b := &benchmark{scratch: scratch}
	if b.module, err = copyModule(flag.Arg(0), filepath.Join(scratch, "module")); err != nil {
		return err
	}
	fmt.Printf("%s: %d packages, %d lines without tests; %s\n", b.module.path, len(b.module.packages), b.module.lines, measure.Machine())

	for _, name := range append([]string{"reslint"}, names...) {
		if name == "gopls" {
			continue
		}
		h, err := b.buildHost(name, false)
		if err != nil {
			return err
		}
		if !slices.Contains(rows, "cold") {
			h.buildCache = filepath.Join(scratch, "build")
		}
		b.hosts = append(b.hosts, h)
	}

	if !slices.Equal(rows, []string{"overhead"}) {
		if err := b.compare(rows); err != nil {
			return err
		}
	}
	if slices.Contains(rows, "overhead") && len(names) > 0 {
		return b.overhead(names)
	}
	return nil
}

// compare prints the command beside its peers. The one cold run warms the caches for the later rows.
func (b *benchmark) compare(rows []string) error {
	header := []string{"Run"}
	for _, h := range b.hosts {
		header = append(header, h.name)
	}
	measure.Header(append(header, "Best peer / reslint")...)

	first, err := b.runEach(1, nil)
	if err != nil {
		return err
	}
	if slices.Contains(rows, "cold") {
		printTimes("Every cache empty", first)
		printRow("Peak memory, caches empty", first, func(r measure.Result) (float64, string) {
			return float64(r.PeakBytes), measure.Megabytes(r.PeakBytes)
		})
	}
	if slices.Contains(rows, "warm") {
		results, err := b.runEach(*runs, nil)
		if err != nil {
			return err
		}
		printTimes("Nothing changed", results)
	}
	if slices.Contains(rows, "edit") {
		if err := b.compareEdit(); err != nil {
			return err
		}
	}

	counts := []string{"Findings"}
	for _, result := range first {
		counts = append(counts, countFindings(result))
	}
	measure.Row(append(counts, "")...)
	return nil
}

func (b *benchmark) compareEdit() error {
	path, importers, err := b.module.typicalFile()
	label := fmt.Sprintf("One function body edited (%d packages depend on it)", importers)
	if *editFlag != "" {
		if !filepath.IsLocal(*editFlag) {
			return errors.New("-edit takes a path inside the module, relative to its root")
		}
		path, label = filepath.Join(b.module.dir, *editFlag), "One function body edited, in "+*editFlag
	} else if err != nil {
		return err
	}
	results, err := b.runEach(*runs, func() error { return b.module.edit(path) })
	if err == nil {
		printTimes(label, results)
	}
	return err
}

// runEach returns each host's median of n runs, calling before ahead of every run.
func (b *benchmark) runEach(n int, before func() error) ([]measure.Result, error) {
	var results []measure.Result
	for _, h := range b.hosts {
		result, err := measure.Median(n, func() (measure.Result, error) {
			if before != nil {
				if err := before(); err != nil {
					return measure.Result{}, err
				}
			}
			return h.run(b.module)
		})
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func printTimes(label string, results []measure.Result) {
	printRow(label, results, func(r measure.Result) (float64, string) { return r.Wall.Seconds(), measure.Seconds(r.Wall) })
}

func printRow(label string, results []measure.Result, figure func(measure.Result) (float64, string)) {
	cells := []string{label}
	var values []float64
	for _, result := range results {
		value, text := figure(result)
		values, cells = append(values, value), append(cells, text)
	}
	ratio := ""
	if len(values) > 1 {
		ratio = fmt.Sprintf("%.1fx", slices.Min(values[1:])/values[0])
	}
	measure.Row(append(cells, ratio)...)
}

// overhead prints the time of a full analysis in each host, with the idle analyzer and with the suite.
func (b *benchmark) overhead(names []string) error {
	measure.Header("Host", "Idle analyzer", "Suite", "Added", "Added CPU time", "Findings")
	for _, name := range names {
		suite, err := b.warmHost(name)
		if err != nil {
			return err
		}
		idle, err := b.buildHost(name, true)
		if err != nil {
			return err
		}
		idle.buildCache = suite.buildCache

		median, err := measure.MedianBy(*slowRuns, func() (pair, error) { return b.runPair(idle, suite) }, pair.added)
		if err != nil {
			return err
		}
		without, with := median[0], median[1]
		measure.Row(name, measure.Seconds(without.Wall), measure.Seconds(with.Wall),
			fmt.Sprintf("%+.0f%%", 100*median.added()),
			fmt.Sprintf("%+.0f%%", 100*(with.CPU.Seconds()/without.CPU.Seconds()-1)), countFindings(with))
	}
	return nil
}

// pair is a run with the idle analyzer, then one with the suite.
type pair [2]measure.Result

func (p pair) added() float64 { return p[1].Wall.Seconds()/p[0].Wall.Seconds() - 1 }

// runPair runs the two back to back, so that a drifting machine slows both alike.
func (b *benchmark) runPair(idle, suite *host) (p pair, err error) {
	for side, h := range []*host{idle, suite} {
		if err = h.forgetAnalysis(h == idle); err != nil {
			return p, err
		}
		if p[side], err = h.run(b.module); err != nil {
			return p, err
		}
	}
	return p, nil
}

// warmHost returns a host whose build cache holds all that the host compiles.
func (b *benchmark) warmHost(name string) (h *host, err error) {
	if i := slices.IndexFunc(b.hosts, func(h *host) bool { return h.name == name }); i >= 0 {
		if h = b.hosts[i]; h.ran && b.module.edits == 0 {
			return h, nil
		}
		_, err = h.run(b.module)
		return h, err
	}
	// gopls compiles only cgo packages, which listing the compiled files does too.
	if h, err = b.buildHost(name, false); err != nil {
		return nil, err
	}
	h.buildCache = b.hosts[len(b.hosts)-1].buildCache
	result, err := measure.Run(b.module.dir, []string{"GOCACHE=" + h.buildCache}, "go", "list", "-compiled", "-deps", "-test", "./...")
	if result.Exit != 0 {
		err = cmp.Or(err, result.Failure("go list"))
	}
	return h, err
}
