package valueflow

import (
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// selectSDKArguments returns the arguments that catalog.SDKConstructor has for a call of symbol with args.
func selectSDKArguments(symbol *callee.Symbol, args []*term.Term) []*term.Term {
	transport := term.Zero
	var settings []*term.Term
	for i, param := range symbol.ListParamTypes() {
		switch {
		case i >= len(args):
		case callee.IsSDKSetting(param):
			settings = append(settings, args[i])
		case callee.IsHTTPSender(param):
			transport = args[i]
		}
	}
	return []*term.Term{transport, term.NewList(settings)}
}

// newDefaults returns the built-in policies of operation, or Zero if none are known.
func newDefaults(operation *callee.Operation) *term.Term {
	if operation.DefaultsKey != "" {
		return term.NewUninterpretedCall(operation.DefaultsKey, nil, nil)
	}
	retry := operation.Retry
	// A call of an option that is not recognized would change the limit unnoticed.
	if hasOption := retry.Option.Name != ""; retry.Attempts == 0 || hasOption && !catalog.RetryLimit.MatchString(retry.Option.Name) {
		return term.Zero
	}
	offset := term.Unknown
	if retry.Option.Name != "" {
		offset = term.NewNumber(float64(retry.OptionOffset))
	}
	return term.NewUninterpretedCall(catalog.InferredRetry, []*term.Term{term.NewNumber(float64(retry.Attempts)), offset}, nil)
}
