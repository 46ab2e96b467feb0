package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reslint/reslint/examples/fakeprovider"
)

const (
	// A service has recovered at the first of recoveryCount consecutive checkouts that each succeed within recoveryLatency.
	recoveryCount   = 40
	recoveryLatency = time.Second

	// latencyObjective separates the checkouts that a customer would wait for.
	latencyObjective = 5 * time.Second

	// minPartialRatio is how many checkouts after must complete in the partial phase for each one of failsafe-go.
	minPartialRatio = 2
)

type comparison struct{ before, failsafe, after result }

type result struct {
	unrelatedP99        time.Duration
	peakGoroutines      int
	outageCalls         int
	doubleCharges       int
	deduplicatedCharges int
	hasRecovered        bool
	recoveryTime        time.Duration

	all, withinObjective, partialPhase successCount
}

type successCount struct{ succeeded, total int }

func (c *successCount) addCheckout(succeeded bool) {
	c.total++
	if succeeded {
		c.succeeded++
	}
}

func (c successCount) String() string { return fmt.Sprintf("%d of %d", c.succeeded, c.total) }

func summarizeLoad(load traffic, stats fakeprovider.Stats, peakGoroutines int) result {
	r := result{
		unrelatedP99:        computeP99(load.unrelated),
		peakGoroutines:      peakGoroutines,
		outageCalls:         stats.Calls[fakeprovider.Slow] + stats.Calls[fakeprovider.DropResponses] + stats.Calls[fakeprovider.Unavailable],
		doubleCharges:       stats.CountDoubleCharges(),
		deduplicatedCharges: stats.DeduplicatedCharges,
	}
	r.recoveryTime, r.hasRecovered = findRecovery(load)
	for _, checkout := range load.checkouts {
		r.all.addCheckout(checkout.succeeded)
		r.withinObjective.addCheckout(checkout.succeeded && checkout.latency <= latencyObjective)
		if checkout.mode == fakeprovider.Partial {
			r.partialPhase.addCheckout(checkout.succeeded)
		}
	}
	return r
}

// computeP99 uses the nearest rank.
func computeP99(samples []sample) time.Duration {
	var latencies []time.Duration
	for _, s := range samples {
		latencies = append(latencies, s.latency)
	}
	slices.Sort(latencies)
	return latencies[(len(latencies)*99+99)/100-1]
}

func findRecovery(load traffic) (recoveryTime time.Duration, hasRecovered bool) {
	consecutiveCount := 0
	for index, checkout := range load.checkouts {
		if checkout.sentAt < load.faultsEndAt || !checkout.succeeded || checkout.latency > recoveryLatency {
			consecutiveCount = 0
			continue
		}
		if consecutiveCount++; consecutiveCount == recoveryCount {
			return load.checkouts[index+1-recoveryCount].sentAt - load.faultsEndAt, true
		}
	}
	return 0, false
}

// checkResults returns every reason for which the after service fails the drill.
func checkResults(results comparison) error {
	var errs []error
	after := results.after
	if after.doubleCharges > 0 {
		errs = append(errs, fmt.Errorf("the after service charged %d orders more than once", after.doubleCharges))
	}
	if after.deduplicatedCharges == 0 {
		errs = append(errs, errors.New("the after service repeated no charge, so its lack of double charges proves nothing"))
	}
	if !after.hasRecovered {
		errs = append(errs, errors.New("the after service did not recover"))
	}
	if baseline := results.failsafe.partialPhase; after.partialPhase.succeeded < minPartialRatio*baseline.succeeded {
		errs = append(errs, fmt.Errorf("in the partial phase the after service completed %s checkouts, under %d times failsafe-go's %s",
			after.partialPhase, minPartialRatio, baseline))
	}
	return errors.Join(errs...)
}

// formatTable returns Markdown, so that it can be pasted into the docs.
func formatTable(results comparison) string {
	var table strings.Builder
	writeCells := func(cells ...any) { fmt.Fprintf(&table, "| %-36v | %12v | %12v | %12v |\n", cells...) }
	writeRow := func(label string, getCell func(result) any) {
		writeCells(label, getCell(results.before), getCell(results.failsafe), getCell(results.after))
	}

	const alignRight = "-----------:"
	writeCells("", beforeName, failsafeName, afterName)
	writeCells(strings.Repeat("-", 36), alignRight, alignRight, alignRight)
	writeRow("Checkouts that succeeded", func(r result) any { return r.all })
	writeRow("... within "+latencyObjective.String(), func(r result) any { return r.withinObjective })
	writeRow("... in the partial phase", func(r result) any { return r.partialPhase })
	writeRow("Orders charged more than once", func(r result) any { return r.doubleCharges })
	writeRow("p99 of an unrelated endpoint", func(r result) any { return fmt.Sprintf("%.1f ms", r.unrelatedP99.Seconds()*1000) })
	writeRow("Peak goroutines", func(r result) any { return r.peakGoroutines })
	writeRow("Calls during total outages", func(r result) any { return r.outageCalls })
	writeRow("Time to recover", func(r result) any {
		if !r.hasRecovered {
			return "never"
		}
		return fmt.Sprintf("%.1f s", r.recoveryTime.Seconds())
	})
	return table.String()
}
