file: deferred_close.go
old: "package crashdeferclose\n"
new: "package crashdeferclose\n\nimport (\n\t\"net/http\"\n\t\"time\"\n)\n\nfunc NewClient(text string) *http.Client {\n\ttimeout, _ := time.ParseDuration(text)\n\treturn &http.Client{Timeout: timeout}\n}\n"
