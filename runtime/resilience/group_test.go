package resilience_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func newGroup(t *testing.T, assignments string, opts ...resilience.Option) *resilience.Group {
	t.Helper()
	group, err := resilience.NewGroup(loadConfig(t, assignments), append(opts, resilience.WithLogger(slog.New(slog.DiscardHandler)))...)
	require.NoError(t, err)
	return group
}

func TestGroupIsolatesKeysAndIsObservedOnce(t *testing.T) {
	var observed []*resilience.Policy
	var changes []resilience.StateChange
	group := newGroup(t, opensOnFirstFailure, resilience.WithObserver(func(p *resilience.Policy) (resilience.Hooks, error) {
		observed = append(observed, p)
		return resilience.Hooks{StateChanged: func(change resilience.StateChange) { changes = append(changes, change) }}, nil
	}))
	const deadKey = "https://dead.test/hooks/secret"
	require.Error(t, resilience.Do(t.Context(), group.Policy(deadKey), returnError(errGeneric)))
	assert.ErrorIs(t, resilience.Do(t.Context(), group.Policy(deadKey), returnError(nil)), resilience.ErrOpen)
	defer startBlockedCall(t, group.Policy("healthy.test"))(nil)

	require.Len(t, observed, 1)
	assert.Equal(t, map[resilience.State]int{resilience.Open: 1, resilience.Closed: 1}, observed[0].CountBreakers())
	assert.Equal(t, resilience.BulkheadUsage{InUse: 1, Capacity: 20}, observed[0].Bulkhead())
	assert.Equal(t, []resilience.StateChange{{System: "sber", To: resilience.Open, FailureRate: 1, Key: "https://dead.test/..."}}, changes)
}

func TestWithGroupSelectsThePolicyByHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group := newGroup(t, opensOnFirstFailure)
		client := newDialingClient(t, loadConfig(t, ""), newMemoryDialer(t, func(w http.ResponseWriter, req *http.Request) {
			if req.Host == "dead.test" {
				w.WriteHeader(http.StatusBadGateway)
			}
		}), resilience.WithGroup(group))
		for _, step := range []struct {
			host        string
			expectedErr error
		}{{"dead.test", nil}, {"DEAD.test", resilience.ErrOpen}, {"healthy.test", nil}} {
			_, _, err := sendRequest(t.Context(), client, http.MethodPost, "http://"+step.host+"/hook", "event")
			assert.ErrorIs(t, err, step.expectedErr, step.host)
		}
		assert.Equal(t, resilience.Open, group.Policy("dead.test").State())
	})
}

func measureHeapBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestGroupOfManyKeysStaysWithinItsBound(t *testing.T) {
	evictionCount, padding := 0, strings.Repeat("x", 1000)
	initialBytes := measureHeapBytes()
	group := newGroup(t, "", resilience.WithHooks(resilience.Hooks{KeyEvicted: func() { evictionCount++ }}))
	for index := range 100_000 {
		key := fmt.Sprint("host", index, ".test")
		if index%10 == 0 {
			key += padding
		}
		_ = resilience.Do(t.Context(), group.Policy(key), returnError(nil))
	}
	usedBytes := measureHeapBytes() - initialBytes
	t.Logf("%d keys take %d bytes", group.Len(), usedBytes)
	assert.Equal(t, 10_000, group.Len())
	assert.Equal(t, 90_000, evictionCount)
	assert.Less(t, usedBytes, int64(12<<20))
}

func TestGroupEvictsTheLeastRecentlyUsedIdlePolicy(t *testing.T) {
	group := newGroup(t, "", resilience.WithMaxKeys(3))
	busy, used, unused := group.Policy("busy"), group.Policy("used"), group.Policy("unused")
	defer startBlockedCall(t, busy)(nil)
	group.Policy("used")
	group.Policy("new")
	assert.Same(t, busy, group.Policy("busy"))
	assert.Same(t, used, group.Policy("used"))
	assert.NotSame(t, unused, group.Policy("unused"))
}

func TestGroupUpdateReachesPresentAndFutureKeys(t *testing.T) {
	group := newGroup(t, "")
	present := group.Policy("present")
	require.NoError(t, group.Update(loadConfig(t, "CB__MODE=open")))
	assert.Equal(t, resilience.Open, present.State())
	assert.Equal(t, resilience.Open, group.Policy("future").State())
}

func TestGroupRejectsInvalidInput(t *testing.T) {
	_, err := resilience.NewGroup(resilience.Config{})
	assert.ErrorContains(t, err, "not loaded")
	_, err = resilience.NewGroup(loadConfig(t, ""), resilience.WithMaxKeys(0))
	assert.ErrorContains(t, err, "maxKeys is 0")
	_, err = resilience.New(loadConfig(t, ""), resilience.WithMaxKeys(1))
	assert.ErrorContains(t, err, "option of NewGroup")
}
