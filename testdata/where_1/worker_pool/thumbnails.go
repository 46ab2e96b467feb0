// Long-lived workers bound the concurrency of their calls. A goroutine for each job, or a pool for each batch, does not.

package thumbnails

import (
	"context"
	"net/http"
	"sync"

	"github.com/sony/gobreaker/v2"
)

type Renderer struct {
	client  *http.Client
	breaker *gobreaker.CircuitBreaker[*http.Response]
	urls    chan string
}

func (r *Renderer) Run(ctx context.Context, workerCount int) {
	var group sync.WaitGroup
	for range workerCount {
		group.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case url := <-r.urls:
					_, _ = r.breaker.Execute(func() (*http.Response, error) { return r.client.Get(url) })
				}
			}
		})
	}
	group.Wait()
}

func (r *Renderer) Dispatch() {
	for url := range r.urls {
		go func() {
			_, _ = r.breaker.Execute(func() (*http.Response, error) { return r.client.Get(url) }) // want "has no bulkhead"
		}()
	}
}

func (r *Renderer) RenderBatch(batch []string) {
	jobs := make(chan string, len(batch))
	for _, url := range batch {
		jobs <- url
	}
	close(jobs)
	for url := range jobs {
		_, _ = r.breaker.Execute(func() (*http.Response, error) { return r.client.Get(url) }) // want "has no bulkhead"
	}
}
