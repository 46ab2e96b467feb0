//go:build unix

// Command scale shows how reslint's time and memory grow on generated modules.
// Run it from the root of the repository: make bench-scale.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/benchmarks/internal/measure"
)

var (
	rowsFlag = flag.String("rows", "adapters,chain,recursion,diamonds,function,commands", "what to measure")
	percent  = flag.Int("percent", 100, "scales every size")
	limit    = flag.Duration("limit", 3*time.Minute, "when to give up on one run")
	keep     = flag.String("keep", "", "a new `directory` in which to leave the generated modules, for profiling")
)

type benchmark struct {
	scratch, binary string
	modules         map[string]*generator
}

func main() {
	flag.Parse()
	measure.Main(run)
}

func run(scratch string) error {
	byName := map[string]shape{}
	known := []string{"commands"}
	for _, s := range shapes {
		byName[s.name], known = s, append(known, s.name)
	}
	rows, err := measure.Choose(*rowsFlag, known)
	if err != nil {
		return err
	}
	if _, err := os.Stat(*keep); *keep != "" && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("-keep: %s exists already", *keep)
	}
	b := &benchmark{scratch: scratch, binary: filepath.Join(scratch, "reslint"), modules: map[string]*generator{}}
	if _, err := measure.Go(".", "build", "-o", b.binary, "./cmd/reslint"); err != nil {
		return err
	}

	fmt.Println(measure.Machine())
	measure.Header("Shape", "Lines", "Findings", "Time", "CPU time", "Peak memory", "Nothing changed")
	commands := false
	for _, row := range rows {
		if row == "commands" {
			commands = true
		} else if err := b.timeShape(byName[row]); err != nil {
			return err
		}
	}
	if commands {
		return b.timeCommands(byName["adapters"])
	}
	return nil
}

func scaled(size int) int { return max(size**percent/100, 10) }

func (b *benchmark) module(s shape, size int) (g *generator, err error) {
	name := fmt.Sprintf("%s-%d", s.name, size)
	if b.modules[name] == nil {
		b.modules[name], err = generate(filepath.Join(cmp.Or(*keep, b.scratch), name), s, size)
	}
	return b.modules[name], err
}

// reslint runs the command in a module, whose cache is empty the first time.
func (b *benchmark) reslint(g *generator, args ...string) (measure.Result, error) {
	cache := filepath.Join(b.scratch, "cache", filepath.Base(g.dir))
	ctx, cancel := context.WithTimeout(context.Background(), *limit)
	defer cancel()
	result, err := measure.RunContext(ctx, g.dir, []string{"RESLINT_CACHE=" + cache}, append([]string{b.binary}, args...)...)
	if err == nil && result.Exit != 0 && result.Exit != 1 {
		err = result.Failure("reslint " + strings.Join(args, " "))
	}
	return result, err
}

func (b *benchmark) timeShape(s shape) error {
	for _, size := range s.sizes {
		size = scaled(size)
		g, err := b.module(s, size)
		if err != nil {
			return err
		}
		label := fmt.Sprintf("%s, %d %s", s.name, size, s.unit)
		cold, err := b.reslint(g, "-enable=all")
		if errors.Is(err, context.DeadlineExceeded) {
			measure.Row(label, strconv.Itoa(g.lines), "", "over "+limit.String(), "", "", "")
			return nil
		}
		if err != nil {
			return err
		}
		warm, err := measure.Median(3, func() (measure.Result, error) { return b.reslint(g, "-enable=all") })
		if err != nil {
			return err
		}
		measure.Row(label, strconv.Itoa(g.lines),
			strconv.Itoa(strings.Count(cold.Stdout, "(R-RES-")),
			measure.Seconds(cold.Wall), measure.Seconds(cold.CPU), measure.Megabytes(cold.PeakBytes), measure.Seconds(warm.Wall))
	}
	return nil
}

// commands are timed in this order, once each, on a warm cache. init is last as it changes the settings.
var commands = []string{
	"-enable=all -format=text", "-enable=all -format=json", "-enable=all -format=sarif",
	"-enable=all -format=github", "-enable=all -format=gitlab",
	"-enable=all -write-baseline=baseline", "-enable=all -baseline=baseline", "-enable=all -diff",
	"map", "rules", "explain R-RES-CB-X3", "version", "init",
}

func (b *benchmark) timeCommands(s shape) error {
	header := []string{"Command"}
	var modules []*generator
	for _, size := range s.sizes {
		g, err := b.module(s, scaled(size))
		if err != nil {
			return err
		}
		if _, err := b.reslint(g, "-enable=all"); err != nil {
			return err
		}
		modules, header = append(modules, g), append(header, fmt.Sprintf("%d lines", g.lines))
	}
	measure.Header(header...)
	for _, command := range commands {
		cells := []string{"`reslint " + command + "`"}
		for _, g := range modules {
			result, err := b.reslint(g, strings.Fields(command)...)
			if err != nil {
				return err
			}
			cells = append(cells, measure.Seconds(result.Wall)+", "+measure.Megabytes(result.PeakBytes))
		}
		measure.Row(cells...)
	}
	return nil
}
