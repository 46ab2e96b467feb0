package paymentsapi

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -generate types,client -package paymentsapi -o client.gen.go ../openapi.yaml
