package resilience

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
	"weak"

	"github.com/reslint/reslint/runtime/internal/settings"
)

// pollInterval is the time between reads of a watched file. Unlike notifications, polling
// follows the symbolic links that Kubernetes swaps, and works on every file system.
const pollInterval = 500 * time.Millisecond

// configOrigin ties a Config to the watcher that loaded it.
type configOrigin struct {
	watcher *watcher
	index   int    // of the system among the watcher's configs
	loaded  Config // the values before any assignment by the program
}

// watcher reloads the systems of one [Load] when a watched file changes.
type watcher struct {
	loadConfigs func(settings.Sources) ([]Config, error)

	// reloadMu serializes reloads. Hooks run under it, so subscribe does not take it.
	reloadMu sync.Mutex
	applied  settings.Sources

	mu          sync.Mutex
	configs     []Config // from the latest valid content
	subscribers []subscriber
}

// subscriber refers to its policy weakly, so that a policy still needs no closing.
type subscriber struct {
	policy  weak.Pointer[Policy]
	initial Config
}

// startWatcher returns configs, tied to a running watcher if any of sources is watched.
func startWatcher(sources settings.Sources, configs []Config, loadConfigs func(settings.Sources) ([]Config, error)) []Config {
	w := &watcher{loadConfigs: loadConfigs, applied: sources}
	for _, source := range sources {
		if source.WatchContext != nil {
			configs = w.storeConfigs(configs)
			go w.pollFiles(source.WatchContext, sources)
		}
	}
	return configs
}

func (w *watcher) storeConfigs(loaded []Config) []Config {
	configs := slices.Clone(loaded)
	for index := range configs {
		configs[index].origin = &configOrigin{w, index, loaded[index]}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.configs = configs
	return configs
}

func (w *watcher) pollFiles(ctx context.Context, previous settings.Sources) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			previous = w.reloadIfStable(previous)
		}
	}
}

// reloadIfStable returns the current sources, and applies them if they are new but equal to those of the
// previous poll. A file that is being rewritten is briefly empty or partial, which would reset settings.
func (w *watcher) reloadIfStable(previous settings.Sources) settings.Sources {
	w.reloadMu.Lock()
	defer w.reloadMu.Unlock()
	current := w.applied.Reread()
	if current.HasSameFiles(w.applied) || !current.HasSameFiles(previous) {
		return current
	}
	w.applied = current
	configs, err := w.loadConfigs(current)
	if err == nil {
		w.storeConfigs(configs)
	}
	w.mu.Lock()
	subscribers := slices.Clone(w.subscribers)
	w.mu.Unlock()
	for _, s := range subscribers {
		switch policy := s.policy.Value(); {
		case policy == nil:
		case err != nil:
			policy.rejectUpdate(err)
		default:
			w.updatePolicy(policy, s.initial)
		}
	}
	return current
}

// subscribe also applies the edits since initial was loaded.
func (w *watcher) subscribe(policy *Policy, initial Config) {
	w.mu.Lock()
	if len(w.subscribers) == cap(w.subscribers) {
		w.subscribers = slices.DeleteFunc(w.subscribers, func(s subscriber) bool { return s.policy.Value() == nil })
	}
	w.subscribers = append(w.subscribers, subscriber{weak.Make(policy), initial})
	w.mu.Unlock()
	w.updatePolicy(policy, initial)
}

// updatePolicy repeats the update if a reload overtakes it.
func (w *watcher) updatePolicy(policy *Policy, initial Config) {
	for applied := (Config{}); ; {
		w.mu.Lock()
		latest := w.configs[initial.origin.index]
		w.mu.Unlock()
		if latest == applied {
			return
		}
		_ = policy.Update(keepAssignedValues(initial, latest)) // it logs and reports its error
		applied = latest
	}
}

// keepAssignedValues returns latest with the values that the program assigned to
// initial after loading it, except for the keys that have been edited since.
func keepAssignedValues(initial, latest Config) Config {
	assigned, loaded := maps.Collect(settings.ListFields(&initial)), maps.Collect(settings.ListFields(&initial.origin.loaded))
	for key, field := range settings.ListFields(&latest) {
		if field.Equal(loaded[key]) {
			field.Set(assigned[key])
		}
	}
	return latest
}
