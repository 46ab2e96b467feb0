file: handlers.go
old: "source.Find(r.PathValue(\"id\"))"
new: "r.PathValue(\"id\")"
