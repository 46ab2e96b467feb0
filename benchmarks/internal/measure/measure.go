//go:build unix

// Package measure times commands and prints the results as Markdown tables.
package measure

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Result is what one run of a command cost, and what it printed.
type Result struct {
	Wall, CPU time.Duration
	// PeakBytes is the largest resident set of the command or of any one of its children.
	PeakBytes      int64
	Exit           int
	Stdout, Stderr string
}

// Run runs a command in dir, with env added to the environment. A non-zero exit is no error.
func Run(dir string, env []string, argv ...string) (Result, error) {
	return RunContext(context.Background(), dir, env, argv...)
}

// RunContext is Run, but kills the command and fails when ctx is done.
func RunContext(ctx context.Context, dir string, env []string, argv ...string) (Result, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), env...)

	// On Linux a child's peak memory starts from its parent's, so reset ours.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)

	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return Result{}, err
	}

	state := cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return Result{
		Wall: wall, CPU: state.UserTime() + state.SystemTime(), PeakBytes: peak,
		Exit: state.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String(),
	}, nil
}

// Go runs the go command in dir and returns its output.
func Go(dir string, args ...string) (string, error) {
	result, err := Run(dir, nil, append([]string{"go"}, args...)...)
	if err == nil && result.Exit != 0 {
		err = result.Failure("go " + strings.Join(args, " "))
	}
	return result.Stdout, err
}

// Failure describes a run that went wrong.
func (r Result) Failure(name string) error {
	return fmt.Errorf("%s failed with exit code %d:\n%.2000s%.2000s", name, r.Exit, r.Stderr, r.Stdout)
}

// Median calls run n times and returns the result with the median wall time.
func Median(n int, run func() (Result, error)) (Result, error) {
	return MedianBy(n, run, func(r Result) float64 { return r.Wall.Seconds() })
}

// MedianBy calls run n times and returns the result with the median key.
func MedianBy[T any](n int, run func() (T, error), key func(T) float64) (median T, err error) {
	results := make([]T, max(n, 1))
	for i := range results {
		if results[i], err = run(); err != nil {
			return median, err
		}
	}
	slices.SortFunc(results, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return results[len(results)/2], nil
}

// Seconds formats a duration for a table.
func Seconds(d time.Duration) string {
	if d >= 10*time.Second {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// Megabytes formats a size for a table.
func Megabytes(size int64) string { return fmt.Sprintf("%d MB", size/1e6) }

// Machine describes where the benchmark runs.
func Machine() string {
	return fmt.Sprintf("%s, %s/%s, %d cores", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
}

// Header starts a table. Rows are printed as they come, so an interrupted benchmark keeps them.
func Header(cells ...string) {
	fmt.Println()
	Row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

// Row prints one row of a table.
func Row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// Choose splits a comma-separated flag and refuses words that are not known.
func Choose(flagValue string, known []string) ([]string, error) {
	chosen := strings.Split(flagValue, ",")
	for _, word := range chosen {
		if !slices.Contains(known, word) {
			return nil, fmt.Errorf("unknown word %q: choose from %s", word, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

// Main runs a benchmark in a scratch directory, removes the directory and exits.
func Main(benchmark func(scratch string) error) {
	scratch, err := os.MkdirTemp("", "reslint-bench-")
	if err == nil {
		err = errors.Join(benchmark(scratch), os.RemoveAll(scratch))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}
