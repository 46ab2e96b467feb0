// The task queue may run an adapter that has its own short retry.

package receipts

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/taskqueue"
)

type Adapter struct {
	base   string
	hc     *http.Client
	policy *resilience.Policy
}

func (a *Adapter) Store(ctx context.Context, id string) error {
	return resilience.DoIdempotent(ctx, a.policy, func(ctx context.Context) error {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPut, a.base+"/receipts/"+id, nil)
		resp, err := a.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		return resilience.CheckStatus(resp)
	})
}

func Register(q *taskqueue.Queue, kind taskqueue.Kind[string], a *Adapter) error {
	return taskqueue.Handle(q, kind, func(ctx context.Context, task taskqueue.Task[string]) error {
		return a.Store(ctx, task.Args)
	})
}
