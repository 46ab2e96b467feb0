file: watchloop.go
old: "if changed() {"
new: "{"
