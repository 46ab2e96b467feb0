//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/reslint/reslint/benchmarks/internal/measure"
)

// host is one way to run the suite, with its own caches.
type host struct {
	name string
	argv []string
	// buildCache is GOCACHE, which also holds vet's results. ownCache is for the other hosts.
	buildCache, ownCache string
	env                  []string
	ran                  bool
}

const golangciConfig = `version: "2"
linters:
  default: none
  enable: [reslint]
  settings: {custom: {reslint: {type: module}}}
  exclusions: {generated: disable}
issues: {uniq-by-line: false, max-same-issues: 0, max-issues-per-linter: 0}
output: {show-stats: false, formats: {text: {print-issued-lines: false}}}
run: {allow-parallel-runners: true}
`

// buildHost builds a host with the suite or, if idle, with the idle analyzer in its place.
func (b *benchmark) buildHost(name string, idle bool) (*host, error) {
	dir, err := os.MkdirTemp(b.scratch, name)
	if err != nil {
		return nil, err
	}
	h := &host{name: name, buildCache: filepath.Join(dir, "build"), ownCache: filepath.Join(dir, "own")}
	binary, source := filepath.Join(dir, name), "cmd/reslint"
	switch name {
	case "reslint":
		h.argv = []string{binary, "./..."}
	case "vet":
		h.argv = []string{"go", "vet", "-vettool=" + binary, "./..."}
		if idle {
			source = "benchmarks/idle/vet"
		}
	case "golangci-lint":
		// Beside the code, as golangci-lint prints paths relative to its settings.
		config := filepath.Join(b.module.dir, ".golangci.bench.yml")
		h.argv, source = []string{binary, "run", "--config", config, "./..."}, "plugin/golangci-lint"
		if err := os.WriteFile(config, []byte(golangciConfig), 0o666); err != nil {
			return nil, err
		}
	case "gopls":
		h.argv, source = append([]string{binary, "check"}, b.module.oneFilePerPackage()...), "plugin/gopls"
	}

	build := []string{"build", "-o", binary}
	if idle {
		root, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		overlay := filepath.Join(dir, "overlay.json")
		text := fmt.Appendf(nil, `{"Replace": {%q: %q, %q: %q}}`,
			filepath.Join(root, "plugin/internal/bundle/bundle.go"), filepath.Join(root, "benchmarks/peers/testdata/bundle.go"),
			filepath.Join(root, "plugin/internal/idle/idle.go"), filepath.Join(root, "benchmarks/idle/idle.go"))
		if err := os.WriteFile(overlay, text, 0o666); err != nil {
			return nil, err
		}
		build = append(build, "-overlay", overlay)
	}
	_, err = measure.Go(source, build...)
	return h, err
}

var finding = regexp.MustCompile(`(?m)^\S.*:\d+:\d+\S*: .*\(R-RES-[A-Z0-9-]+\).*\n`)

func countFindings(r measure.Result) string {
	return strconv.Itoa(len(finding.FindAllString(r.Stdout+r.Stderr, -1)))
}

// run runs the host once. A run that fails for any reason but findings is an error, not a time.
func (h *host) run(m *module) (measure.Result, error) {
	env := append([]string{
		"GOCACHE=" + h.buildCache, "RESLINT_CACHE=" + h.ownCache, "GOLANGCI_LINT_CACHE=" + h.ownCache, "GOPLSCACHE=" + h.ownCache,
	}, h.env...)
	result, err := measure.Run(m.dir, env, h.argv...)
	if err != nil {
		return result, err
	}
	h.ran = true
	// vet and golangci-lint exit with 1 for code that does not compile, too.
	output := result.Stdout + result.Stderr
	broken := h.name == "golangci-lint" && strings.Contains(output, "(typecheck)") ||
		h.name == "vet" && (strings.Contains(output, "\nvet: ") || strings.Contains("\n"+output, "\n# "))
	if result.Exit != 0 && (result.Exit != 1 || broken || !finding.MatchString(output)) {
		return result, result.Failure(h.name)
	}
	return result, nil
}

// forgetAnalysis makes the next run analyze every package again, but keeps the compiled ones.
func (h *host) forgetAnalysis(idle bool) error {
	fresh, err := os.MkdirTemp(filepath.Dir(h.ownCache), "own")
	if err != nil {
		return err
	}
	h.ownCache = fresh
	if h.name != "vet" {
		return nil
	}
	// vet keeps its results among the compiled packages, keyed by the tool's flags and identity.
	salt := filepath.Base(fresh)
	if idle {
		h.argv = append(h.argv[:3], "-salt="+salt, "./...")
		return nil
	}
	settings := filepath.Join(fresh, "settings.yaml")
	h.env = []string{"RESLINT_CONFIG=" + settings}
	return os.WriteFile(settings, fmt.Appendf(nil, "exclude: [%s]\n", salt), 0o666)
}
