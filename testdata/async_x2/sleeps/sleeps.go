// A sleep is reported only if the request waits for it.
package sleeps

import (
	"net/http"
	"sync"
	"time"

	"example.com/fixtures/async_x2/sleeps/replica"
)

type Handler struct {
	Delay   time.Duration
	workers sync.WaitGroup
}

func ServeSleep(http.ResponseWriter, *http.Request) {
	time.Sleep(6 * time.Second) // want `ServeSleep sleeps for 6s`
}

func ServeTimer(http.ResponseWriter, *http.Request) {
	<-time.After(time.Minute) // want `sleeps for 1m0s`
}

func ServeHelper(http.ResponseWriter, *http.Request) { pause(8 * time.Second) }

func pause(delay time.Duration) {
	time.Sleep(delay) // want `ServeHelper sleeps for 8s`
}

func ServeOtherPackage(http.ResponseWriter, *http.Request) {
	replica.WaitForSync() // want `sleeps for 20s`
}

func ServeAtLimit(http.ResponseWriter, *http.Request) { time.Sleep(5 * time.Second) }

func (h *Handler) ServeConfigured(http.ResponseWriter, *http.Request) { time.Sleep(h.Delay) }

func ServeGoroutine(http.ResponseWriter, *http.Request) { go replica.WaitForSync() }

func (h *Handler) ServeGroup(http.ResponseWriter, *http.Request) { h.workers.Go(replica.WaitForSync) }

func ServeWrapper(http.ResponseWriter, *http.Request) { runAsync(replica.WaitForSync) }

func runAsync(task func()) { go task() }

func ServeSelect(_ http.ResponseWriter, r *http.Request) {
	select {
	case <-time.After(time.Minute):
	case <-r.Context().Done():
	}
}

func ServeStream(w http.ResponseWriter, _ *http.Request) {
	writeHeartbeat(w)
	w.(http.Flusher).Flush()
}

func writeHeartbeat(w http.ResponseWriter) {
	time.Sleep(15 * time.Second)
	w.Write([]byte(":\n"))
}
