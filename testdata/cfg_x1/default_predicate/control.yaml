file: breaker.go
old: "if s.ReadyToTrip == nil {"
new: "{"
