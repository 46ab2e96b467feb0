file: defaultreceiver.go
old: "Timeout: c.Timeout}"
new: "Timeout: 10 * time.Second}"
