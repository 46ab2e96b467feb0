file: smsapi.go
old: "//reslint:client\n"
new: ""
