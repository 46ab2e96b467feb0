// Package sdks pins the real SDKs whose functions the tests query.
package sdks

import (
	_ "github.com/aws/aws-sdk-go-v2/service/s3"
	_ "github.com/imroc/req/v3"
	_ "github.com/openai/openai-go/v3"
	_ "github.com/redis/go-redis/v9"
	_ "go.mongodb.org/mongo-driver/v2/mongo"
	_ "google.golang.org/grpc/health/grpc_health_v1"
)
