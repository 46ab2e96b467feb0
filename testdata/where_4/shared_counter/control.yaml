file: api.go
old: ", Storage: shared"
new: ""
