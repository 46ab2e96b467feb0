package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

const (
	crashTaskCount   = 2000
	crashWorkerCount = 3
	killEvery        = 200 // effects
)

func TestMain(m *testing.M) {
	if database := os.Getenv("CRASH_WORKER_DATABASE"); database != "" {
		fmt.Println("worker ended:", runCrashWorker(database, os.Getenv("CRASH_WORKER_PROVIDER")))
		return
	}
	m.Run()
}

// runCrashWorker is the whole program of one worker process.
func runCrashWorker(database, provider string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*waitTimeout) // never outlive a killed test
	defer cancel()
	pool, err := pgxpool.New(ctx, database)
	if err != nil {
		return err
	}
	config, err := Load(resilience.FromMap(parseSettings("TIMEOUT_MS=5000", "INITIAL_DELAY_MS=100")))
	if err != nil {
		return err
	}
	queue, err := New(pool, config, WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		return err
	}
	err = Handle(queue, confirm, func(ctx context.Context, task Task[order]) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("%s?order=%d&pid=%d", provider, task.Args.ID, os.Getpid()), nil)
		if err != nil {
			return err
		}
		request.Header.Set("Idempotency-Key", task.Key)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
	if err := errors.Join(err, queue.Migrate(ctx)); err != nil {
		return err
	}
	return queue.Run(ctx)
}

// killingProvider honours idempotency keys. Now and then it kills the worker that
// is calling, at the worst moment: after the effect and before the response.
type killingProvider struct {
	halfway chan bool

	mu             sync.Mutex
	workers        map[string]*os.Process // by pid; only those that the test started
	seen           map[string]bool        // keys
	effects        map[string]int         // by order
	killedAt       map[string]time.Time   // by key, until it comes back
	killCount      int
	maxRescueDelay time.Duration // from a kill to its task's return
}

func (p *killingProvider) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	time.Sleep(20 * time.Millisecond) // so that a kill finds several tasks in flight
	p.mu.Lock()
	defer p.mu.Unlock()
	key := r.Header.Get("Idempotency-Key")
	if killedAt, ok := p.killedAt[key]; ok {
		p.maxRescueDelay = max(p.maxRescueDelay, time.Since(killedAt))
		delete(p.killedAt, key)
	}
	if p.seen[key] {
		return
	}
	p.seen[key] = true
	p.effects[r.FormValue("order")]++
	if len(p.seen) == crashTaskCount/2 {
		close(p.halfway)
	}
	if worker := p.workers[r.FormValue("pid")]; worker != nil && len(p.seen)%killEvery == killEvery/2 && worker.Kill() == nil {
		p.killCount++
		p.killedAt[key] = time.Now()
	}
}

// superviseWorker keeps one worker process running until ctx ends.
func (p *killingProvider) superviseWorker(ctx context.Context, t *testing.T, env ...string) {
	for ctx.Err() == nil {
		worker := exec.CommandContext(ctx, os.Args[0])
		worker.Env = append(os.Environ(), env...)
		worker.Stdout, worker.Stderr = t.Output(), t.Output()
		if err := worker.Start(); err != nil {
			assert.Error(t, ctx.Err(), "starting a worker: %v", err)
			return
		}
		p.mu.Lock()
		p.workers[strconv.Itoa(worker.Process.Pid)] = worker.Process
		p.mu.Unlock()
		_ = worker.Wait() // it is killed, or starts while PostgreSQL is down
		time.Sleep(100 * time.Millisecond)
	}
}

func TestKillsAndADatabaseRestartLoseNoTask(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits about a minute for River's rescuer")
	}
	t.Parallel()
	f := newFixture(t)
	f.execSQL("CREATE TABLE orders (id int PRIMARY KEY)")
	expectedEffects := map[string]int{}
	for id := 0; len(expectedEffects) < crashTaskCount; id++ {
		tx, err := f.pool.BeginTx(t.Context(), pgx.TxOptions{})
		require.NoError(t, err)
		_, err = tx.Exec(t.Context(), "INSERT INTO orders VALUES ($1)", id)
		require.NoError(t, err)
		require.NoError(t, Enqueue(t.Context(), f.Queue, tx, confirm, fmt.Sprint("confirm-", id), order{ID: id}))
		if id%10 == 0 {
			require.NoError(t, tx.Rollback(t.Context()))
			continue
		}
		require.NoError(t, tx.Commit(t.Context()))
		expectedEffects[strconv.Itoa(id)] = 1
	}

	provider := &killingProvider{
		halfway: make(chan bool), workers: map[string]*os.Process{},
		seen: map[string]bool{}, effects: map[string]int{}, killedAt: map[string]time.Time{},
	}
	server := httptest.NewServer(provider)
	defer server.Close()
	ctx, stop := context.WithCancel(t.Context())
	var supervisors sync.WaitGroup
	defer supervisors.Wait()
	defer stop()
	for range crashWorkerCount {
		supervisors.Go(func() {
			provider.superviseWorker(ctx, t, "CRASH_WORKER_DATABASE="+f.database.URL, "CRASH_WORKER_PROVIDER="+server.URL)
		})
	}
	receiveValue(t, provider.halfway)
	f.database.Restart(t)

	f.waitForRowCount(crashTaskCount, `state = 'completed' AND (args#>>'{args,id}')::int IN (SELECT id FROM orders)`)
	f.waitForRowCount(crashTaskCount, "true")
	provider.mu.Lock()
	defer provider.mu.Unlock()
	assert.Equal(t, expectedEffects, provider.effects)
	assert.Greater(t, provider.killCount, 1)
	assert.Empty(t, provider.killedAt, "a task whose worker was killed before the response runs again")
	t.Logf("%d kills; the slowest task came back after %s", provider.killCount, provider.maxRescueDelay.Round(time.Second))
}
