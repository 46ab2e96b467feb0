package taskqueue

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const benchmarkTaskCount, producerCount = 3000, 4

// bareOrder is what a user of River would store for the same job.
type bareOrder struct {
	Key string `json:"key"`
	ID  int    `json:"id"`
}

func (bareOrder) Kind() string { return "bare" }

// contender stores one task, and works until ctx ends, calling done for each task.
type contender struct {
	enqueue func(tx pgx.Tx, id int) error
	run     func(ctx context.Context, done func()) error
}

func newQueueContender(f *fixture) contender {
	return contender{
		enqueue: func(tx pgx.Tx, id int) error {
			return Enqueue(f.t.Context(), f.Queue, tx, confirm, strconv.Itoa(id), order{ID: id})
		},
		run: func(ctx context.Context, done func()) error {
			require.NoError(f.t, Handle(f.Queue, confirm, func(context.Context, Task[order]) error { done(); return nil }))
			return f.Run(ctx)
		},
	}
}

func newRiverContender(f *fixture) contender {
	inserter := f.newRiverClient()
	return contender{
		enqueue: func(tx pgx.Tx, id int) error {
			_, err := inserter.InsertTx(f.t.Context(), tx, bareOrder{strconv.Itoa(id), id}, nil)
			return err
		},
		run: func(ctx context.Context, done func()) error {
			config := f.newRiverConfig()
			config.Queues = map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: f.config.values.Workers}}
			config.Workers = river.NewWorkers()
			river.AddWorker(config.Workers, river.WorkFunc(func(context.Context, *river.Job[bareOrder]) error { done(); return nil }))
			client, err := river.NewClient(riverpgxv5.New(f.pool), config)
			require.NoError(f.t, err)
			require.NoError(f.t, client.Start(ctx))
			<-client.Stopped()
			return nil
		},
	}
}

// measureDurations times storing a backlog, a transaction for each task, and then
// executing it until every completion is in the table.
func measureDurations(f *fixture, c contender) (enqueueing, working time.Duration) {
	start := time.Now()
	var producing sync.WaitGroup
	for first := range producerCount {
		producing.Go(func() {
			for id := first; id < benchmarkTaskCount; id += producerCount {
				assert.NoError(f.t, pgx.BeginFunc(f.t.Context(), f.pool, func(tx pgx.Tx) error { return c.enqueue(tx, id) }))
			}
		})
	}
	producing.Wait()
	enqueueing = time.Since(start)
	f.execSQL("VACUUM ANALYZE taskqueue.river_job")

	ctx, stop := context.WithCancel(f.t.Context())
	defer stop()
	var worked atomic.Int64
	start = time.Now()
	require.NoError(f.t, c.run(ctx, func() {
		if worked.Add(1) == benchmarkTaskCount {
			stop()
		}
	}))
	working = time.Since(start)
	completed, err := f.countRows(`state = 'completed'`)
	require.NoError(f.t, err)
	require.Equal(f.t, benchmarkTaskCount, completed)
	return enqueueing, working
}

// BenchmarkThroughput alternates between this package, with its defaults, and
// River alone with the same settings, so that both meet the same noise.
func BenchmarkThroughput(b *testing.B) {
	base := newFixture(b)
	var enqueueing, working [2]time.Duration
	contenders, runOrder := []func(*fixture) contender{newQueueContender, newRiverContender}, []int{0, 1}
	for b.Loop() {
		slices.Reverse(runOrder)
		for _, i := range runOrder {
			f := openFixture(b, base.database, loadConfig(b), nil)
			f.execSQL("DROP SCHEMA taskqueue CASCADE")
			require.NoError(b, f.Migrate(b.Context()))
			if i == 1 {
				f.execSQL("DROP INDEX taskqueue." + alertIndex)
			}
			stored, worked := measureDurations(f, contenders[i](f))
			enqueueing[i] += stored
			working[i] += worked
			f.pool.Close()
		}
	}
	tasks := float64(b.N * benchmarkTaskCount)
	for name, durations := range map[string][2]time.Duration{"enqueued": enqueueing, "worked": working} {
		b.ReportMetric(tasks/durations[0].Seconds(), name+"/s")
		b.ReportMetric(tasks/durations[1].Seconds(), name+"/s(River)")
		b.ReportMetric(100*durations[1].Seconds()/durations[0].Seconds(), name+"-%-of-River")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkBehindBacklog executes tasks that were enqueued after a backlog of a
// kind with one blocked worker, and collects the metrics of that table.
func BenchmarkBehindBacklog(b *testing.B) {
	const taskCount = 1000
	for _, backlogSize := range []int{1000, 10_000, 100_000} {
		b.Run(strconv.Itoa(backlogSize), func(b *testing.B) {
			var working, collecting time.Duration
			for b.Loop() {
				f := newFixture(b, "DRAIN_MS=100")
				f.execSQL(fmt.Sprintf(`INSERT INTO taskqueue.river_job (kind, args, max_attempts)
					SELECT 'export', '{"version": 1, "key": "k", "args": {}}', 1 FROM generate_series(1, %d)`, backlogSize))
				enqueueTasks(f, confirm, taskCount, order{})
				f.execSQL("VACUUM ANALYZE taskqueue.river_job")
				require.NoError(b, Handle(f.Queue, export, func(ctx context.Context, _ Task[order]) error {
					<-ctx.Done()
					return ctx.Err()
				}, WithWorkers(1)))

				start := time.Now()
				f.readMetric(`resilience_task_queue_up{schema="taskqueue"}`)
				collecting += time.Since(start)

				completions := make(chan bool, taskCount)
				start = time.Now()
				stop := f.runHandler(func(context.Context, Task[order]) error {
					completions <- true
					return nil
				})
				for range taskCount {
					receiveValue(b, completions)
				}
				working += time.Since(start)
				stop()
			}
			b.ReportMetric(float64(b.N*taskCount)/working.Seconds(), "worked/s")
			b.ReportMetric(collecting.Seconds()*1000/float64(b.N), "ms/collection")
			b.ReportMetric(0, "ns/op")
		})
	}
}
