package callee

import (
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// applySDKConventions completes s, a function of a dependency, if it is an SDK's operation or configures one.
func applySDKConventions(s *Symbol, qualifiedName string) {
	importPath, results := s.Func.Pkg().Path(), s.Func.Signature().Results()
	sdk := catalog.FindSDK(importPath)
	switch {
	case s.Spec != nil, s.Body != nil:
	case !sdk.HasDefaults():
		if s.Operation == nil {
			s.setGenericSpec(findRetryOptionKey(s))
		}
	case s.Operation.Is(term.SDKOperation):
		s.Operation.DefaultsKey = sdk.FindDefaultsKey(importPath, qualifiedName)
		if method, isListed := sdk.FindMethod(qualifiedName); isListed {
			s.Operation.Method = method
		}
	case s.Operation == nil && results.Len() > 0 && IsSDKSetting(results.At(0).Type()):
		s.setGenericSpec(catalog.SDKConstructor)
	}
}

// setGenericSpec gives s the spec with key, unless that is empty.
func (s *Symbol) setGenericSpec(key string) {
	if key != "" {
		s.Spec, s.Key = catalog.LookupKey(key), key
	}
}

// findRetryOptionKey returns the key of the spec of s if it configures the retry of an SDK that is not in the catalog, or "".
func findRetryOptionKey(s *Symbol) string {
	signature, name := s.Func.Signature(), s.Func.Name()
	if typesutil.ReturnsError(signature) || !catalog.RetrySetting.MatchString(name) {
		return ""
	}
	params, results := signature.Params(), signature.Results()
	if receiver := typesutil.FindReceiver(signature); receiver != nil {
		if catalog.SDKClientType.MatchString(receiver.Name()) && catalog.IsOptionName(name) {
			return catalog.RetrySetter
		}
		return ""
	}
	if results.Len() != 1 || !catalog.SDKSettingsType.MatchString(getDeclaredName(results.At(0).Type())) {
		return ""
	}
	if params.Len() == 1 && typesutil.IsBasic(params.At(0).Type(), types.IsInteger) && catalog.RetryLimit.MatchString(name) {
		return catalog.RetryLimitOption
	}
	return catalog.RetryOption
}

func getDeclaredName(t types.Type) string {
	if declared := typesutil.FindTypeName(t); declared != nil {
		return declared.Name()
	}
	return ""
}

// IsSDKSetting reports whether t is a client of an SDK with known defaults, or what configures one, or a slice of either.
func IsSDKSetting(t types.Type) bool {
	t = typesutil.StripSlice(t)
	declared := typesutil.FindTypeName(t)
	if declared == nil {
		// An option may be a plain function that modifies the settings.
		option, ok := t.Underlying().(*types.Signature)
		return ok && option.Params().Len() == 1 && typesutil.IsPointer(option.Params().At(0).Type()) && IsSDKSetting(option.Params().At(0).Type())
	}
	if !catalog.FindSDK(declared.Pkg().Path()).HasDefaults() || typesutil.IsScalar(t) || IsHTTPSender(t) {
		return false
	}
	return catalog.SDKClientType.MatchString(declared.Name()) || catalog.SDKSettingsType.MatchString(declared.Name())
}

// IsHTTPSender reports whether t has the Do method of an HTTP client, or is a transport.
func IsHTTPSender(t types.Type) bool {
	return slices.ContainsFunc([]string{catalog.DoMethod, catalog.RoundTripMethod}, func(name string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		method, ok := found.(*types.Func)
		return ok && typesutil.HasRoundTripSignature(method.Signature())
	})
}
