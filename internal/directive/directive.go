// Package directive parses //reslint: comments.
package directive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/config"
)

// Verb is the word after the colon.
type Verb string

// The verbs.
const (
	Ignore     Verb = "ignore"
	System     Verb = "system"
	Client     Verb = "client"
	Protected  Verb = "protected"
	Idempotent Verb = "idempotent"
)

var verbs = []string{string(Ignore), string(System), string(Client), string(Protected), string(Idempotent)}

// Target is a set of the things whose doc comment can hold a directive.
type Target uint8

// The targets.
const (
	OnPackage Target = 1 << iota
	OnType
	OnFunc
)

var placements = map[Verb]struct {
	targets Target
	words   string
}{
	System:     {OnPackage | OnType, "a package or a type"},
	Client:     {OnPackage | OnType, "a package or a type"},
	Protected:  {OnType | OnFunc, "a type or a function"},
	Idempotent: {OnType | OnFunc, "a type or a function"},
}

// Directive is one comment.
type Directive struct {
	Verb Verb
	// Rules are the ids that an ignore names.
	Rules []string
	// Name and Kind are a system's. Kind is "internal", "external" or empty.
	Name, Kind string
	// Problem says why the directive has no effect, and is empty if it has one.
	Problem string
}

// Parse reads a comment, with its slashes. It reports whether the comment is meant as a directive.
func Parse(comment string) (Directive, bool) {
	text, exact := strings.CutPrefix(comment, "//reslint:")
	if !exact {
		// A near miss would otherwise do nothing, in silence. Indented text is an example in a doc comment.
		for _, start := range []string{"// reslint:", "/*reslint:", "/* reslint:"} {
			text, ok := strings.CutPrefix(comment, start)
			if words := strings.Fields(strings.TrimSuffix(text, "*/")); ok && len(words) > 0 && slices.Contains(verbs, words[0]) {
				return Directive{Verb: Verb(words[0]), Problem: "has no effect; write it as //reslint:" + words[0] + ", with no space"}, true
			}
		}
		return Directive{}, false
	}
	words := strings.Fields(text)
	if len(words) == 0 || !strings.HasPrefix(text, words[0]) {
		return Directive{Problem: "needs one of " + strings.Join(verbs, ", ") + " right after the colon"}, true
	}
	d := Directive{Verb: Verb(words[0])}
	switch d.Verb {
	case Ignore:
		d.parseIgnore(words[1:])
	case System:
		d.parseSystem(words[1:])
	case Client, Protected, Idempotent:
	default:
		d.Problem = "is not a directive" + cmp.Or(config.FormatSuggestion("//reslint:%s", words[0], verbs), "; use one of "+strings.Join(verbs, ", "))
	}
	return d, true
}

func (d *Directive) parseIgnore(words []string) {
	for more := true; more && len(words) > 0; words = words[1:] {
		more = strings.HasSuffix(words[0], ",")
		d.Rules = append(d.Rules, strings.FieldsFunc(words[0], func(r rune) bool { return r == ',' })...)
	}
	switch {
	case len(d.Rules) == 0:
		d.Problem = "names no rule; write //reslint:ignore RULE reason"
	case !slices.ContainsFunc(words, func(word string) bool { return strings.Trim(word, "/-:") != "" }):
		d.Problem = "gives no reason, so it has no effect; say after the rule why the finding does not apply"
	}
}

func (d *Directive) parseSystem(words []string) {
	if comment := slices.Index(words, "//"); comment >= 0 {
		words = words[:comment]
	}
	switch {
	case len(words) == 0 || len(words) > 2:
		d.Problem = "is malformed; write //reslint:system NAME [internal|external]"
	case len(words) == 2 && words[1] != "internal" && words[1] != "external":
		d.Problem = fmt.Sprintf("gives the kind %q; write internal or external", words[1])
	case len(words) == 2:
		d.Name, d.Kind = words[0], words[1]
	default:
		d.Name = words[0]
	}
}

// Place reports whether the directive belongs on the target. If not, it sets the Problem.
func (d *Directive) Place(target Target) bool {
	placement := placements[d.Verb]
	if placement.targets&target == 0 {
		d.Problem = "has no effect here; put it in the doc comment of " + placement.words
	}
	return d.Problem == ""
}
