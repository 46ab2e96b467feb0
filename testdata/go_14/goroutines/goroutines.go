// A goroutine is reported if it uses the request's context and nothing waits for it.
package goroutines

import (
	"context"
	"database/sql"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
)

type Publisher interface {
	Publish(ctx context.Context, topic string) error
}

type Handler struct {
	DB      *sql.DB
	Events  Publisher
	Timeout time.Duration
	workers sync.WaitGroup
}

func (h *Handler) ServeGoStatement(_ http.ResponseWriter, r *http.Request) {
	go h.Events.Publish(r.Context(), "created") // want `Publish runs in a goroutine with the request's context, which is canceled when Handler.ServeGoStatement returns`
}

func (h *Handler) ServeHelper(c *gin.Context) { h.startAudit(c.Request.Context()) }

func (h *Handler) startAudit(ctx context.Context) {
	go h.writeAudit(ctx) // want `writeAudit runs in a goroutine`
}

func (h *Handler) writeAudit(ctx context.Context) {
	h.DB.ExecContext(ctx, "INSERT INTO audit DEFAULT VALUES")
}

func (h *Handler) ServeDerived(_ http.ResponseWriter, r *http.Request) {
	h.workers.Go(func() {
		ctx, cancel := context.WithTimeout(r.Context(), h.Timeout)
		defer cancel()
		request, _ := http.NewRequestWithContext(ctx, http.MethodPut, "https://cache.example/warm", nil)
		http.DefaultClient.Do(request) // want `Do runs in a goroutine`
	})
}

func (h *Handler) ServeReassigned(_ http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	ctx = context.WithoutCancel(ctx)
	go func() { h.writeAudit(ctx) }()
}

func (h *Handler) ServeDetachedInCallee(_ http.ResponseWriter, r *http.Request) {
	go h.writeDetached(r.Context())
}

func (h *Handler) writeDetached(ctx context.Context) { h.writeAudit(context.WithoutCancel(ctx)) }

func (h *Handler) ServeGroup(_ http.ResponseWriter, r *http.Request) {
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() { h.writeAudit(r.Context()) })
}

func (h *Handler) ServeFuture(_ http.ResponseWriter, r *http.Request) { <-h.startPublish(r.Context()) }

func (h *Handler) startPublish(ctx context.Context) <-chan error {
	result := make(chan error, 1)
	go func() { result <- h.Events.Publish(ctx, "created") }()
	return result
}

func (h *Handler) ServePipe(w http.ResponseWriter, r *http.Request) {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(h.Events.Publish(r.Context(), "exported")) }()
	io.Copy(w, reader)
}

func (h *Handler) ServeWatcher(_ http.ResponseWriter, r *http.Request) {
	go func() {
		<-r.Context().Done()
		h.Events.Publish(r.Context(), "closed")
	}()
}

func (h *Handler) ServeLog(_ http.ResponseWriter, r *http.Request) {
	go slog.InfoContext(r.Context(), "served")
}

func (h *Handler) StartWorker(ctx context.Context) { go h.writeAudit(ctx) }
