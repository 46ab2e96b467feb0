package unusedcontext

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"
)

func Send(ctx context.Context, policy *resilience.Policy, client *http.Client, queued <-chan *http.Request) error {
	req := <-queued
	return resilience.Do(ctx, policy, func(context.Context) error {
		_, err := client.Do(req) // want "R-RES-GO-1"
		return err
	})
}
