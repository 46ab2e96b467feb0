file: deadlines.go
old: "func Wrap("
new: "var Client = &http.Client{Timeout: time.Minute}\n\nfunc Wrap("
