// Each function wraps an S3 call in a retry of two attempts.
package aws

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/aws/aws-sdk-go-v2/aws"
	awsretry "github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

func deleteObject(ctx context.Context, client *s3.Client) error {
	_, err := client.DeleteObject(ctx, &s3.DeleteObjectInput{})
	return err
}

func Injected(ctx context.Context, client *s3.Client) error {
	return retry.Do(func() error { _, err := client.DeleteObject(ctx, nil); return err }, retry.Attempts(2)) // want `the attempts multiply`
}

func Default(ctx context.Context) error {
	client := s3.New(s3.Options{RetryMaxAttempts: 0})
	return retry.Do(func() error { return deleteObject(ctx, client) }, retry.Attempts(2)) // want `6 requests`
}

func LoadedLimit(ctx context.Context) error {
	settings, _ := config.LoadDefaultConfig(ctx, config.WithRegion("eu-west-1"), config.WithRetryMaxAttempts(5))
	client := s3.NewFromConfig(settings)
	return retry.Do(func() error { return deleteObject(ctx, client) }, retry.Attempts(2)) // want `10 requests`
}

func StandardRetryer(ctx context.Context) error {
	client := s3.New(s3.Options{Retryer: awsretry.NewStandard(func(o *awsretry.StandardOptions) { o.MaxAttempts = 4 })})
	return retry.Do(func() error { return deleteObject(ctx, client) }, retry.Attempts(2)) // want `8 requests`
}

func DisabledByFunction(ctx context.Context, settings aws.Config) error {
	client := s3.NewFromConfig(settings, func(o *s3.Options) { o.RetryMaxAttempts = 1 })
	return retry.Do(func() error { return deleteObject(ctx, client) }, retry.Attempts(2))
}

func DisabledByRetryer(ctx context.Context) error {
	client := s3.NewFromConfig(aws.Config{Retryer: func() aws.Retryer { return aws.NopRetryer{} }})
	return retry.Do(func() error { return deleteObject(ctx, client) }, retry.Attempts(2))
}

func DisabledForCall(ctx context.Context, client *s3.Client) error {
	return retry.Do(func() error {
		_, err := client.DeleteObject(ctx, nil, func(o *s3.Options) { o.RetryMaxAttempts = 1 })
		return err
	}, retry.Attempts(2))
}

func Paginator(ctx context.Context) error {
	client := s3.New(s3.Options{HTTPClient: awshttp.NewBuildableClient().WithTimeout(time.Second)})
	pages := s3.NewListObjectsV2Paginator(client, &s3.ListObjectsV2Input{})
	return retry.Do(func() error { _, err := pages.NextPage(ctx); return err }, retry.Attempts(2)) // want `6 requests`
}
