file: client.go
old: "//reslint:client\n"
new: ""
