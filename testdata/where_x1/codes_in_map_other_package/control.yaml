file: pgerr/pgerr.go
old: "\"40001\": true, \"40P01\": true"
new: "\"23505\": true"
