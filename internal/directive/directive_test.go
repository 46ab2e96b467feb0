package directive

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParse(t *testing.T) {
	for comment, want := range map[string]Directive{
		"//reslint:ignore R-RES-TO-2 fixed by contract":      {Verb: Ignore, Rules: []string{"R-RES-TO-2"}},
		"//reslint:ignore R-RES-TO-2, R-RES-TO-X1\ta demo\r": {Verb: Ignore, Rules: []string{"R-RES-TO-2", "R-RES-TO-X1"}},
		"//reslint:system bank":                              {Verb: System, Name: "bank"},
		"//reslint:system stock internal // our own":         {Verb: System, Name: "stock", Kind: "internal"},
		"//reslint:protected by the mesh":                    {Verb: Protected},
	} {
		got, ok := Parse(comment)
		assert.True(t, ok, comment)
		assert.Equal(t, want, got, comment)
	}
}

func TestParseNamesTheProblem(t *testing.T) {
	for comment, want := range map[string]string{
		"//reslint:":                      "needs one of",
		"//reslint: ignore R-RES-TO-2 x":  "needs one of",
		"// reslint:ignore R-RES-TO-2 x":  "no space",
		"//reslint:ignroe R-RES-TO-2 x":   "did you mean //reslint:ignore?",
		"//reslint:ignore":                "names no rule",
		"//reslint:ignore R-RES-TO-2":     "no reason",
		"//reslint:ignore R-RES-TO-2 --":  "no reason",
		"//reslint:system":                "malformed",
		"//reslint:system bank elsewhere": "internal or external",
	} {
		got, _ := Parse(comment)
		assert.Contains(t, got.Problem, want, comment)
	}
}

func TestProseIsNoDirective(t *testing.T) {
	for _, comment := range []string{"// reslint: a linter", "// see //reslint:ignore", "//\t//reslint:ignore R-RES-TO-2 x"} {
		_, ok := Parse(comment)
		assert.False(t, ok, comment)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"ignore A,B why", "ignore , x", "system a internal", "client", " ", "ignore\u00a0A b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := Parse("//reslint:" + text)
		assert.True(t, ok)
		if d.Problem != "" {
			return
		}
		assert.Contains(t, verbs, string(d.Verb))
		assert.Equal(t, d.Verb == Ignore, len(d.Rules) > 0)
		assert.Equal(t, d.Verb == System, d.Name != "")
		for _, id := range d.Rules {
			assert.True(t, id != "" && strings.Contains(text, id) && !strings.ContainsAny(id, ", \t"), id)
		}
	})
}
