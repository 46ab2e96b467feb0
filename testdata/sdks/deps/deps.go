//go:build deps

// Package deps pins the catalog's packages that no fixture imports.
package deps

import (
	_ "github.com/Azure/azure-sdk-for-go/sdk/data/aztables"
	_ "github.com/openai/openai-go/option"
	_ "github.com/zeromicro/go-zero/core/breaker"
	_ "github.com/zeromicro/go-zero/core/service"
)
