file: decoded_name.go
old: "ConfigureCommand(c.Name"
new: "ConfigureCommand(\"\""
