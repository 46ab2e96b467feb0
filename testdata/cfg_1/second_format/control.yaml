file: parsechecked.go
old: "return nil, fmt.Errorf(\"bad timeout\")"
new: "fmt.Println(\"bad timeout\")"
