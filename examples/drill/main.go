// Command drill is a fault-injection test. It puts three checkout services under
// the same load while their payment provider fails and recovers, and prints the
// results. It exits 1 if the after service fails a check of checkResults.
// Everything runs on loopback.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/examples/fakeprovider"
)

type phase struct {
	mode     fakeprovider.Mode
	duration time.Duration
}

// fullPlan ends with the healthy phase in which recovery is timed, which
// outlasts the longest default open period of a breaker.
var fullPlan = []phase{
	{fakeprovider.Healthy, 5 * time.Second},
	// Too short to open a breaker, so that charges that took effect are retried.
	{fakeprovider.DropResponses, 500 * time.Millisecond},
	{fakeprovider.Healthy, 4500 * time.Millisecond},
	{fakeprovider.Partial, 30 * time.Second},
	{fakeprovider.Healthy, 10 * time.Second},
	{fakeprovider.Slow, 20 * time.Second},
	{fakeprovider.DropResponses, 15 * time.Second},
	{fakeprovider.Unavailable, 15 * time.Second},
	{fakeprovider.Healthy, 35 * time.Second},
}

const slowDelay = 10 * time.Second

// scenario is the same for every service.
type scenario struct {
	plan      []phase
	slotCount int
	seed      uint64
}

func main() {
	log.SetFlags(0)
	if name := os.Getenv(serviceVariable); name != "" {
		if err := runService(name, os.Args[1:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	s := scenario{plan: fullPlan}
	flag.IntVar(&s.slotCount, "slots", 100, "requests that each service may handle at once; the rest wait")
	flag.Uint64Var(&s.seed, "seed", 1, "seed that selects the failing requests of the partial phase")
	flag.Parse()
	if s.slotCount < 1 {
		log.Fatal("drill: -slots must be 1 or more")
	}
	if err := runDrill(s); err != nil {
		log.Fatal("drill: ", err)
	}
}

func runDrill(s scenario) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, phase := range s.plan {
		log.Printf("provider %s for %s", phase.mode, phase.duration)
	}
	results, err := compareServices(ctx, s)
	if err != nil {
		return err
	}
	fmt.Print("\n", formatTable(results))
	return checkResults(results)
}

// compareServices measures all services at once, each against a provider of its own.
func compareServices(ctx context.Context, s scenario) (results comparison, err error) {
	group, ctx := errgroup.WithContext(ctx)
	for name, target := range map[string]*result{beforeName: &results.before, failsafeName: &results.failsafe, afterName: &results.after} {
		group.Go(func() (err error) {
			if *target, err = measureService(ctx, name, s); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		})
	}
	err = group.Wait()
	return results, err
}

func measureService(ctx context.Context, name string, s scenario) (result, error) {
	provider := fakeprovider.Start(slowDelay)
	defer provider.Close()
	provider.SetSeed(s.seed)
	service, err := startService(ctx, name, provider, s.slotCount)
	if err != nil {
		return result{}, err
	}
	defer service.stop()

	load := applyLoad(ctx, service.url, provider, s.plan)
	peakGoroutines, err := service.getPeakGoroutines(ctx)
	if err != nil {
		return result{}, err
	}
	return summarizeLoad(load, provider.Stats(), peakGoroutines), nil
}
