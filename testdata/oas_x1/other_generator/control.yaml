file: wire_gen.go
old: "by Wire."
new: "by github.com/oapi-codegen/oapi-codegen/v2"
