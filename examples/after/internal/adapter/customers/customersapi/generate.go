package customersapi

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -generate types,client -package customersapi -o client.gen.go ../openapi.yaml
