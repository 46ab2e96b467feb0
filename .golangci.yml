# Lints reslint's own code. plugin/.golangci.yml is the sample for users.
version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard

formatters:
  enable: [gofmt]

issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
