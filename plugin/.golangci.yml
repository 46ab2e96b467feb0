# Merge this into your project's .golangci.yml.
version: "2"

linters:
  enable: [reslint]
  settings:
    custom:
      reslint:
        type: module
        description: Checks that outbound calls run under timeouts, breakers, bulkheads and safe retries.
        original-url: github.com/reslint/reslint
        # With no settings here, the plugin reads .reslint.yaml, as every other driver does.
        # settings:
        #   disable: [R-RES-CFG-3]
  exclusions:
    # R-RES-OAS-X1 reports policies edited into generated files, which golangci-lint hides by default.
    # This shows the other linters' findings there too; exclude those by path and linter, under "rules".
    generated: disable

# The defaults would hide findings: all but one on a line, and repeats of a message.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
