package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// stopMargin is how long after the drain Run waits for results to be stored.
// With the default drain it ends within the 30 s that Kubernetes gives a pod.
const stopMargin = cancelGracePeriod + 1500*time.Millisecond

// Run executes tasks until ctx ends, and continues through database outages. It
// then drains: running handlers get DRAIN_MS to finish, after which their
// contexts are cancelled and their tasks are released with the attempt refunded.
// It returns nil at most 4.5 s after that, even if a handler or the database
// does not respond. Call it once, after [Handle].
func (q *Queue) Run(ctx context.Context) error {
	runCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	err := q.startClients(runCtx, &running)
	if err == nil {
		running.Go(func() { q.watchFailures(runCtx) })
		running.Go(func() { q.watchUnhandledKinds(runCtx) })
		<-runCtx.Done()
	}
	cancel()
	q.waitForStop(ctx, &running)
	if isCanceled := ctx.Err() != nil && errors.Is(err, ctx.Err()); err == nil || isCanceled {
		return nil
	}
	return fmt.Errorf("taskqueue: %w", err)
}

// startClients adds each client that it starts to running.
func (q *Queue) startClients(ctx context.Context, running *sync.WaitGroup) (err error) {
	// The lock is not held during queries, since collecting metrics takes it too.
	q.mu.Lock()
	wasStarted := q.started
	q.started = true
	q.mu.Unlock()
	if wasStarted {
		return errors.New("this queue has already been run")
	}
	defer func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.started = err == nil
	}()

	if len(q.workers) == 0 {
		return errors.New("there are no handlers; call Handle before Run")
	}
	if err := q.checkMigrated(ctx); err != nil {
		return err
	}
	clients, err := q.newClients(q.workers)
	if err != nil {
		return err
	}
	for _, client := range clients {
		if err := client.Start(ctx); err != nil {
			return err
		}
		running.Go(func() { <-client.Stopped() })
	}
	return nil
}

// waitForStop has a timeout because River waits without one for a query on a connection that drops packets.
func (q *Queue) waitForStop(ctx context.Context, running *sync.WaitGroup) {
	stopped := make(chan struct{})
	go func() {
		running.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(q.config.values.Drain + stopMargin):
		q.logger.WarnContext(ctx, "stopping without a response from the database; tasks whose results are not stored will run again")
	}
}
