// The adapters configure the SDK, and another package retries them.
package bucket

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/s3"
)

type Single struct{ client *s3.Client }

func NewSingle() *Single { return &Single{s3.New(s3.Options{RetryMaxAttempts: 1})} }

func (b *Single) Delete(ctx context.Context) error {
	_, err := b.client.DeleteObject(ctx, nil)
	return err
}

type Retrying struct{ client *s3.Client }

func NewRetrying() *Retrying { return &Retrying{s3.New(s3.Options{})} }

func (b *Retrying) Delete(ctx context.Context) error {
	_, err := b.client.DeleteObject(ctx, nil)
	return err
}
