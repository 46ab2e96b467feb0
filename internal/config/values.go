package config

import (
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"
)

// valueCheck validates one string value of the settings.
type valueCheck func(string) error

// newValueChecks returns the check for each key with string values.
func newValueChecks(names []string) map[string]valueCheck {
	return map[string]valueCheck{
		"extends":             checkExtends,
		"baseline":            checkPath,
		"enable":              newEnumCheck("rule or analyzer", names...),
		"disable":             newEnumCheck("rule or analyzer", names...),
		"severity.rule":       newEnumCheck("rule or analyzer", names...),
		"severity.level":      newEnumCheck("level", "error", "warning"),
		"exclude":             checkGlob,
		"first-party":         checkPrefix,
		"layers.core":         checkGlob,
		"layers.repositories": checkGlob,
		"layers.clients":      checkGlob,
		"systems.name":        checkSystemName,
		"systems.kind":        newEnumCheck("kind", "external", "internal"),
		"systems.packages":    checkGlob,
		"outbound":            checkPrefix,
		"policies.func":       checkFunc,
		"policies.provides":   newEnumCheck("policy kind", "retry", "breaker", "bulkhead", "timeout"),
	}
}

func newEnumCheck(kind string, valid ...string) valueCheck {
	return func(word string) error {
		if slices.Contains(valid, word) {
			return nil
		}
		return newUnknownValueError(kind, word, valid)
	}
}

func newUnknownValueError(kind, word string, valid []string) error {
	const maxListedCount = 16
	advice := FormatSuggestion("%q", word, valid)
	switch {
	case advice != "":
	case len(valid) <= maxListedCount:
		advice = "; expected one of " + strings.Join(valid, ", ")
	default:
		advice = `; "reslint rules" lists them`
	}
	return fmt.Errorf("unknown %s %s%s", kind, quoteTruncated(word), advice)
}

func checkExtends(path string) error {
	if path == "" {
		return errors.New("the path is empty; name a settings file, or remove the key")
	}
	return checkPath(path)
}

// checkPath accepts the empty path.
func checkPath(path string) error {
	var reason string
	switch {
	case strings.Contains(path, "://"):
		reason = "is a URL; name a local file, or in extends a file in a required module"
	case strings.HasPrefix(path, "~/"), strings.HasPrefix(path, "$"):
		reason = "needs shell expansion, which settings do not get; write it relative to this file"
	default:
		reason = describeMistypedPath(path)
	}
	if reason == "" {
		return nil
	}
	return fmt.Errorf("path %s %s", quoteTruncated(path), reason)
}

// describeMistypedPath returns the defect of a path or glob that was pasted or written for Windows, or "".
func describeMistypedPath(path string) string {
	switch {
	case strings.Contains(path, `\`):
		return "has a backslash; write paths with /, on Windows too"
	case strings.ContainsAny(path, "“”‘’"):
		return `has curly quotes; use straight ones (")`
	case strings.TrimSpace(path) != path:
		return "starts or ends with a space"
	}
	return ""
}

var (
	absolutePath = regexp.MustCompile(`^(/|~/|[A-Za-z]:/)`)
	hostName     = regexp.MustCompile(`^([a-z0-9-]+\.)+[a-z]{2,}/`)
)

// checkGlob rejects malformed globs, and well-formed globs that can never match.
func checkGlob(glob string) error {
	elements := strings.Split(glob, "/")
	var reason string
	switch {
	case strings.TrimSpace(glob) == "":
		reason = "is empty"
	case describeMistypedPath(glob) != "":
		reason = describeMistypedPath(glob)
	case absolutePath.MatchString(glob), slices.Contains(elements, ".."):
		reason = "must be relative to the module root, and inside it"
	case hostName.MatchString(glob):
		reason = "looks like an import path; write the path below the module root, with ./ before it if a directory has that name"
	case strings.Contains(glob, ", "):
		reason = "has a comma and a space; give each glob a list item of its own, or write {a,b}"
	case slices.Contains(elements, "..."):
		reason = "uses Go's ...; write ** instead"
	case strings.HasPrefix(glob, "!"):
		reason = "is negated, which is not supported"
	case !doublestar.ValidatePattern(glob):
		reason = "has an empty or unmatched [ ] or { }"
	default:
		return nil
	}
	return fmt.Errorf("glob %s %s", quoteTruncated(glob), reason)
}

func checkPrefix(prefix string) error {
	if strings.Contains(prefix, "*") || strings.HasSuffix(prefix, "...") {
		return fmt.Errorf("%s has a wildcard; an import path already matches its subpackages", quoteTruncated(prefix))
	}
	if err := module.CheckImportPath(strings.TrimSuffix(prefix, "/")); err != nil {
		return fmt.Errorf("%s is not an import path: %w", quoteTruncated(prefix), errors.Unwrap(err))
	}
	return nil
}

func checkFunc(name string) error {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || !token.IsIdentifier(name[dot+1:]) || module.CheckImportPath(name[:dot]) != nil {
		return fmt.Errorf("%s is not of the form import/path.Func or import/path.Type.Method", quoteTruncated(name))
	}
	return nil
}

func checkSystemName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%s is empty, padded or more than one line", quoteTruncated(name))
	}
	return nil
}

// quoteTruncated quotes text, truncated to limit runes.
func quoteTruncated(text string) string {
	const limit = 100
	if runes := []rune(text); len(runes) > limit {
		text = string(runes[:limit]) + "…"
	}
	return strconv.Quote(text)
}
