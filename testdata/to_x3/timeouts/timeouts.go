// Only a request whose every timeout is a constant over a minute is reported.
package timeouts

import (
	"context"
	"net/http"
	"time"
)

const archiveURL = "https://archive.example/items"

var (
	slowClient   = &http.Client{Timeout: 90 * time.Second}
	minuteClient = &http.Client{Timeout: time.Minute}
	headerClient = &http.Client{Timeout: time.Hour, Transport: &http.Transport{ResponseHeaderTimeout: 5 * time.Second}}
)

type Handler struct {
	Client  *http.Client
	Timeout time.Duration
}

func ServeSlowClient(http.ResponseWriter, *http.Request) {
	slowClient.Head(archiveURL) // want `ServeSlowClient waits up to 1m30s`
}

func ServeLongDeadline(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 10*time.Minute)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodHead, archiveURL, nil)
	http.DefaultClient.Do(request) // want `waits up to 10m0s`
}

func ServeAtLimit(http.ResponseWriter, *http.Request) { minuteClient.Head(archiveURL) }

func ServeHeaderTimeout(http.ResponseWriter, *http.Request) { headerClient.Head(archiveURL) }

func ServeInBackground(http.ResponseWriter, *http.Request) { go slowClient.Head(archiveURL) }

func ServeStream(w http.ResponseWriter, _ *http.Request) {
	slowClient.Head(archiveURL)
	http.NewResponseController(w).Flush()
}

func ServeShortDeadline(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodHead, archiveURL, nil)
	slowClient.Do(request)
}

func (h *Handler) ServeConfiguredDeadline(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), h.Timeout)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodHead, archiveURL, nil)
	slowClient.Do(request)
}

func (h *Handler) ServeUnknownClient(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 10*time.Minute)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodHead, archiveURL, nil)
	h.Client.Do(request)
}

func SyncArchive() { slowClient.Head(archiveURL) }
