package cfgliterals

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-CFG-1",
	Severity: rule.Error,
	Summary:  "A setting that cannot be parsed stops start-up.",
	Rationale: "When the parse error is discarded, a typo such as `3O` becomes zero or a default. Zero often means " +
		"no timeout or no limit, and the defect is not detected until an outage. Return the error, or use " +
		"`resilience.Load`, which lists every invalid variable.",
	Exceptions: "An error that is returned or fatal, and a default for a variable that is unset.",
	Limitations: "Configuration libraries that discard parse errors internally. Whether other code has already " +
		"validated the same string.",
	Bad: `
func NewClient() *http.Client {
	timeout, _ := time.ParseDuration(os.Getenv("RATES_TIMEOUT"))
	return &http.Client{Timeout: timeout}
}`,
	Good: `
func NewClient() (*http.Client, error) {
	timeout, err := time.ParseDuration(os.Getenv("RATES_TIMEOUT"))
	if err != nil {
		return nil, fmt.Errorf("RATES_TIMEOUT: %w", err)
	}
	return &http.Client{Timeout: timeout}, nil
}`,
	Inspect: checkParseErrors,
})

func checkParseErrors(pass *rule.Pass, code *model.Code) {
	for _, setting := range code.Provenance.Parses {
		pass.Reportf(setting.Range, "the parse error of the setting %s is discarded, so a typo silently becomes zero or a default; return it and stop start-up", setting.Name)
	}
}
