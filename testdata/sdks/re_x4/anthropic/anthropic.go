// Anthropic's options are those of OpenAI.
package anthropic

import (
	"context"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"
	"github.com/avast/retry-go/v4"
)

type Assistant struct{ messages anthropic.MessageService }

func NewAssistant() *Assistant {
	return &Assistant{anthropic.NewClient(option.WithMaxRetries(4)).Messages}
}

func (a *Assistant) Ask(ctx context.Context) error {
	return retry.Do(func() error { _, err := a.messages.New(ctx, anthropic.MessageNewParams{}); return err }, retry.Attempts(2)) // want `10 requests`
}
