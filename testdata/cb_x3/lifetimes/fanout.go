// Semaphores that bound one fan-out are per call on purpose.

package lifetimes

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func (f *Feed) PollAll(ctx context.Context, targets []string, width int64) error {
	sem := semaphore.NewWeighted(width)
	var g errgroup.Group
	for _, target := range targets {
		if err := sem.Acquire(ctx, 1); err != nil {
			return err
		}
		g.Go(func() error {
			defer sem.Release(1)
			return f.poll(global, target)
		})
	}
	return g.Wait()
}

func (f *Feed) PollSome(targets []string, width int) {
	slots := make(chan struct{}, width)
	var wg sync.WaitGroup
	for _, target := range targets {
		wg.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			_ = f.poll(global, target)
		})
	}
	wg.Wait()
}
