file: sdk.go
old: "//reslint:client\n"
new: ""
