package knownsdk

import (
	"context"

	"golang.org/x/oauth2"

	"github.com/reslint/reslint/runtime/resilience"
)

func Bare(ctx context.Context, config *oauth2.Config, code string) (*oauth2.Token, error) {
	return config.Exchange(ctx, code) // want "no breaker or bulkhead"
}

func Guarded(ctx context.Context, policy *resilience.Policy, config *oauth2.Config, code string) (*oauth2.Token, error) {
	return resilience.Call(ctx, policy, func(ctx context.Context) (*oauth2.Token, error) { return config.Exchange(ctx, code) })
}

func Link(config *oauth2.Config, state string) string { return config.AuthCodeURL(state) }
