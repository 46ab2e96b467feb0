// A return is reported if it holds a permit that the function does not mean to keep.
package permits

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sync/semaphore"
)

var errBusy = errors.New("busy")

type Pool struct {
	Permits *semaphore.Weighted
	Slots   chan struct{}
	Wakeups chan struct{}
	Jobs    chan string
}

func (p *Pool) ReadCached(path string, cache map[string][]byte) ([]byte, error) {
	if !p.Permits.TryAcquire(1) {
		return nil, errBusy
	}
	if content, ok := cache[path]; ok {
		return content, nil // want `Pool.ReadCached returns here without releasing its permit`
	}
	defer p.Permits.Release(1)
	return os.ReadFile(path)
}

func (p *Pool) RemoveInBackground(path string) error {
	p.Slots <- struct{}{}
	if _, err := os.Stat(path); err != nil {
		return err // want `without releasing its permit`
	}
	go func() {
		defer func() { <-p.Slots }()
		os.Remove(path)
	}()
	return nil
}

func (p *Pool) Enqueue(ctx context.Context, path string) (err error) {
	defer func() { err = errors.Join(err, ctx.Err()) }()
	if err = p.Permits.Acquire(ctx, 1); err != nil {
		return err
	}
	select {
	case p.Jobs <- path:
		return nil
	default:
		return errBusy // want `without releasing its permit`
	}
}

func (p *Pool) Remove(ctx context.Context, path string) error {
	if err := p.acquire(ctx); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return err // want `without releasing its permit`
	}
	p.release()
	return nil
}

func (p *Pool) acquire(ctx context.Context) error { return p.Permits.Acquire(ctx, 1) }

func (p *Pool) release() { p.Permits.Release(1) }

func (p *Pool) RemoveAndRelease(ctx context.Context, path string) error {
	if err := p.acquire(ctx); err != nil {
		return err
	}
	defer p.release()
	if err := os.Remove(path); err != nil {
		return err
	}
	return nil
}

func (p *Pool) AcquireForCaller(ctx context.Context) error {
	if err := p.Permits.Acquire(ctx, 1); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		p.Permits.Release(1)
		return err
	}
	return nil
}

func (p *Pool) RemoveIfLimited(ctx context.Context, path string) error {
	if p.Permits != nil {
		if err := p.Permits.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	err := os.Remove(path)
	if p.Permits != nil {
		p.Permits.Release(1)
	}
	if err != nil {
		return err
	}
	return nil
}

func (p *Pool) RemoveWithCleanup(path string) error {
	p.Slots <- struct{}{}
	release := func() { <-p.Slots }
	if err := os.Remove(path); err != nil {
		release()
		return err
	}
	release()
	return nil
}

func (p *Pool) Wake(path string) error {
	p.Wakeups <- struct{}{}
	if err := os.Remove(path); err != nil {
		return err
	}
	return nil
}

func (p *Pool) WaitForWakeup() { <-p.Wakeups }

func RemoveAll(paths []string) error {
	slots := make(chan struct{}, 4)
	for _, path := range paths {
		slots <- struct{}{}
		if path == "" {
			return os.ErrInvalid
		}
		go func() {
			os.Remove(path)
			<-slots
		}()
	}
	return nil
}

func (p *Pool) acquireSlot(ctx context.Context) (release func(), err error) {
	select {
	case p.Slots <- struct{}{}:
		return func() { <-p.Slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *Pool) Rename(ctx context.Context, from, to string) error {
	release, err := p.acquireSlot(ctx)
	if err != nil {
		return err
	}
	if from == to {
		return os.ErrExist // want `without releasing its permit`
	}
	defer release()
	return os.Rename(from, to)
}

func (p *Pool) RemoveEach(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if err := p.Permits.Acquire(ctx, 1); err != nil {
			return err
		}
		err := os.Remove(path)
		p.Permits.Release(1)
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Pool) RemoveUnlessBusy(path string) error {
	select {
	case p.Slots <- struct{}{}:
		defer func() { <-p.Slots }()
	default:
		return errBusy
	}
	return os.Remove(path)
}

func (p *Pool) RemoveWithOptionalPermit(path string) error {
	isAcquired := p.Permits.TryAcquire(1)
	err := os.Remove(path)
	if isAcquired {
		p.Permits.Release(1)
	}
	return err
}

func (p *Pool) Drain(ctx context.Context, size int64, path string) error {
	if err := p.Permits.Acquire(ctx, size); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	return nil
}

// A send that the next statement waits for is a request with its acknowledgement, and no permit.
func StopAll(workers []chan bool) {
	for _, worker := range workers {
		if worker == nil {
			continue
		}
		worker <- true
		<-worker
	}
}
