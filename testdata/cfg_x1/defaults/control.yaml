file: billing.go
old: "cmp.Or(size, 10)"
new: "cmp.Or[uint](10)"
