file: support.go
old: "\t\"testing\"\n)\n\nfunc Reset(t testing.TB,"
new: ")\n\nfunc Reset(t interface{ Fatal(...any) },"
