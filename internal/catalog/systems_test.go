package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/catalog"
)

func TestNameSDK(t *testing.T) {
	for importPath, expected := range map[string]string{
		"github.com/aws/aws-sdk-go-v2/service/s3":                        "s3",
		"github.com/aws/aws-sdk-go-v2/feature/s3/manager":                "s3",
		"github.com/aws/aws-sdk-go/service/sqs":                          "sqs",
		"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob": "azblob",
		"cloud.google.com/go/secretmanager/apiv1":                        "secretmanager",
		"google.golang.org/api/drive/v3":                                 "drive",
		"golang.org/x/oauth2/clientcredentials":                          "oauth2",
		"github.com/stripe/stripe-go/v82/paymentintent":                  "stripe",
		"github.com/google/go-github/v70/github":                         "github",
		"github.com/anthropics/anthropic-sdk-go":                         "anthropic",
		"github.com/ory/client-go":                                       "ory",
		"github.com/hashicorp/vault/api":                                 "vault",
		"github.com/redis/go-redis/v9":                                   "redis",
		"github.com/nats-io/nats.go":                                     "nats",
		"gitlab.com/gitlab-org/api/client-go":                            "gitlab",
		"go.etcd.io/etcd/client/v3":                                      "etcd",
		"go.temporal.io/sdk/client":                                      "temporal",
	} {
		assert.Equal(t, expected, catalog.NameSDK(importPath, ""), importPath)
	}
	assert.Equal(t, "k8s", catalog.NameSDK("k8s.io/client-go/kubernetes/typed/core/v1", "k8s.io/client-go"))
	assert.Equal(t, "billing", catalog.NameSDK("github.com/acme/platform/billing/invoices", "github.com/acme/platform/billing"))
}

func TestNameClientPackage(t *testing.T) {
	for path, expected := range map[string]string{
		"internal/adapter/payments/paymentsapi": "paymentsapi",
		"internal/adapter/payments/gen/client":  "payments",
		"internal/gen":                          "",
		".":                                     "",
	} {
		assert.Equal(t, expected, catalog.NameClientPackage(path), path)
	}
}

func TestNameRPCService(t *testing.T) {
	for service, expected := range map[string]string{"shop.v1.orders": "Orders", "stockService": "StockService", "shop.v1.Service": "", "": ""} {
		assert.Equal(t, expected, catalog.NameRPCService(service), service)
	}
}

func TestLookupUncheckedProtocol(t *testing.T) {
	for fullName, expected := range map[string]string{
		"(*github.com/confluentinc/confluent-kafka-go/v2/kafka.Producer).Produce": "kafka",
		"(*github.com/confluentinc/confluent-kafka-go/v2/kafka.Producer).String":  "",
		"net/smtp.SendMail": "smtp",
	} {
		assert.Equal(t, expected, catalog.LookupUncheckedProtocol(fullName), fullName)
	}
}

func TestObjectStoreMatchesOnlyStoragePackages(t *testing.T) {
	assert.Regexp(t, catalog.ObjectStore, "github.com/aws/aws-sdk-go-v2/feature/s3/manager")
	assert.Regexp(t, catalog.ObjectStore, "cloud.google.com/go/storage")
	assert.NotRegexp(t, catalog.ObjectStore, "github.com/aws/aws-sdk-go-v2/service/s3control")
	assert.NotRegexp(t, catalog.ObjectStore, "cloud.google.com/go/storagetransfer/apiv1")
}
