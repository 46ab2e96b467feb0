// OpenAI retries twice, unless an option of the client or the call says otherwise.
package openai

import (
	"context"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

func Default(ctx context.Context) error {
	client := openai.NewClient(option.WithAPIKey("key"), option.WithRequestTimeout(10*time.Second))
	return retry.Do(func() error { _, err := client.Models.Get(ctx, "model"); return err }, retry.Attempts(2)) // want `6 requests`
}

func DisabledForCall(ctx context.Context, client openai.Client) error {
	return retry.Do(func() error { _, err := client.Models.Get(ctx, "model", option.WithMaxRetries(0)); return err })
}

func DisabledBeforeUnknownOptions(ctx context.Context, options ...option.RequestOption) error {
	client := openai.NewClient(append([]option.RequestOption{option.WithMaxRetries(0)}, options...)...)
	return retry.Do(func() error { _, err := client.Models.Get(ctx, "model"); return err })
}

func RetryingHTTPClient(ctx context.Context) error {
	client := openai.NewClient(option.WithHTTPClient(retryablehttp.NewClient().StandardClient()))
	_, err := client.Models.Get(ctx, "model") // want `15 requests`
	return err
}

// The SDK's retry inside a breaker, of a POST with no key, is no finding.
func UnderPolicy(ctx context.Context, policy *resilience.Policy, client openai.Client) (*openai.ChatCompletion, error) {
	return resilience.Call(ctx, policy, func(ctx context.Context) (*openai.ChatCompletion, error) {
		return client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
	})
}

var breaker = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "llm"})

func BreakerInMiddleware(ctx context.Context) error {
	client := openai.NewClient(option.WithMiddleware(func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		return breaker.Execute(func() (*http.Response, error) { return next(request) })
	}))
	_, err := client.Models.Get(ctx, "model")
	return err
}
