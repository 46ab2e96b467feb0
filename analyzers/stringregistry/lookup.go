package stringregistry

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OAS-X2",
	Summary: "A policy is a field, not a look-up by a constant string.",
	Rationale: "The compiler cannot check a string. A mistyped or renamed key gives a nil policy, no policy, or " +
		"with hystrix a new circuit with default settings. Give each adapter its policy as a field when it is " +
		"constructed.",
	Exceptions: "Keys that are run-time data, such as a host or a tenant. Declared constants of a named key type. " +
		"Strings that only label something. Filling the registry.",
	Limitations: "Keys that are formatted at run time from constants. A registry behind an interface, unless its " +
		"implementation is in the interface's package or in one that the caller imports.",
	Bad: `
func Refund(breakers map[string]*gobreaker.CircuitBreaker[any], refund func() (any, error)) (any, error) {
	return breakers["billing"].Execute(refund)
}`,
	Good: `
func Refund(billing *gobreaker.CircuitBreaker[any], refund func() (any, error)) (any, error) {
	return billing.Execute(refund)
}`,
	Inspect: checkLookups,
})

func checkLookups(pass *rule.Pass, code *model.Code) {
	for _, setting := range slices.Concat(code.Provenance.Constants...) {
		if setting.Role == catalog.RegistryKey && !setting.IsTypedConstant {
			pass.WithCause(pass.Path, setting.Text).Reportf(setting.Range,
				"the string %q selects a policy, so a typo silently selects the wrong policy or none; hold the policy in a field of the adapter", setting.Text)
		}
	}
}
