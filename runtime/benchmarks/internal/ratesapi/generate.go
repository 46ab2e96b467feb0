// Package ratesapi is a generated client for the tests.
package ratesapi

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -generate types,client -package ratesapi -o client.gen.go openapi.yaml
