file: billing.go
old: "log.Fatalf("
new: "log.Printf("
