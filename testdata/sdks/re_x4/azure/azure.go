// In Azure, zero retries select the default of three, and a negative number selects none.
package azure

import (
	"context"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azsecrets"
	"github.com/avast/retry-go/v4"
)

func getSecret(ctx context.Context, client *azsecrets.Client) error {
	_, err := client.GetSecret(ctx, "name", "", nil)
	return err
}

func Default(ctx context.Context, url string, credential azcore.TokenCredential) error {
	client, _ := azsecrets.NewClient(url, credential, nil)
	return retry.Do(func() error { return getSecret(ctx, client) }, retry.Attempts(2)) // want `8 requests`
}

func Disabled(ctx context.Context, url string, credential azcore.TokenCredential) error {
	options := azcore.ClientOptions{Retry: policy.RetryOptions{MaxRetries: -1, TryTimeout: time.Second}}
	client, _ := azsecrets.NewClient(url, credential, &azsecrets.ClientOptions{ClientOptions: options})
	return retry.Do(func() error { _, err := client.GetSecret(ctx, "name", "", nil); return err }, retry.Attempts(2))
}
