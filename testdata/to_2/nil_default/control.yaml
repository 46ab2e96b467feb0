file: nildefault.go
old: "if c.Client == nil {"
new: "{"
