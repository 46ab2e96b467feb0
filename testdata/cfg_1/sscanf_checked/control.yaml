file: partner.go
old: "return nil, err"
new: "probes = 1"
