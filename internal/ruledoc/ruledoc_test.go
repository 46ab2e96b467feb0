package ruledoc_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/ruledoc"
	"github.com/reslint/reslint/internal/suite"
)

var update = flag.Bool("update", false, "rewrite docs/rules")

func TestDocsAreCurrent(t *testing.T) {
	const dir, remedy = "../../docs/rules", "run: go test ./internal/ruledoc -update"
	pages := ruledoc.Pages(suite.Rules())
	present, err := filepath.Glob(filepath.Join(dir, "r-res-*.md"))
	require.NoError(t, err)
	for _, path := range present {
		if _, wanted := pages[filepath.Base(path)]; !wanted && *update {
			require.NoError(t, os.Remove(path))
		} else {
			assert.True(t, wanted, "%s has no rule; %s", path, remedy)
		}
	}
	for name, want := range pages {
		path := filepath.Join(dir, name)
		if *update {
			require.NoError(t, os.MkdirAll(dir, 0o755))
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		}
		page, err := os.ReadFile(path)
		require.NoError(t, err, remedy)
		assert.Equal(t, want, strings.ReplaceAll(string(page), "\r\n", "\n"), "%s is stale; %s", name, remedy)
	}
}

var rules = []*rule.Rule{
	{
		ID: "R-RES-CB-X3", Analyzer: "singleton", Summary: "A breaker outlives the call.",
		Rationale:  "A breaker that is made for each call never sees a second failure,\nso it never opens.\n\nMake it once.",
		Exceptions: "- Constructors, package variables, get-or-create caches that store it, and providers.\n- `main`.",
		Bad:        "\npackage p\n\nfunc f() {\n\tmake()\n}\n",
		Good:       "-- p/p.go --\npackage p\n-- .reslint.yaml --\nenable: [all]\n",
	},
	{ID: "R-RES-ISO-X2", Analyzer: "singleton", Summary: "Own a | pool.", Strict: true, OffersFix: true},
	{ID: "R-RES-GO-8", Analyzer: "directives", Summary: "Directives parse."},
}

func TestExplain(t *testing.T) {
	for _, name := range []string{"R-RES-CB-X3", "r-res-cb-x3", "cb-x3"} {
		var out bytes.Buffer
		require.NoError(t, ruledoc.Explain(&out, rules, name))
		assert.Equal(t, strings.ReplaceAll(`R-RES-CB-X3: A breaker outlives the call.

Analyzer 'singleton'. Severity: warning. On by default.

Rationale
  A breaker that is made for each call never sees a second failure, so it never
  opens.

  Make it once.

Bad
  package p

  func f() {
      make()
  }

Good
  -- p/p.go --
  package p

  -- .reslint.yaml --
  enable: [all]

Exceptions
  - Constructors, package variables, get-or-create caches that store it, and
    providers.
  - 'main'.

To suppress one finding, put this comment on its line or above it:
  //reslint:ignore R-RES-CB-X3 the reason

https://github.com/reslint/reslint/blob/main/docs/rules/r-res-cb-x3.md
`, "'", "`"), out.String())
	}
}

func TestExplainAnAnalyzerOrATypo(t *testing.T) {
	var out bytes.Buffer
	assert.ErrorContains(t, ruledoc.Explain(&out, rules, "iso-2"), `did you mean "R-RES-ISO-X2"?`)
	require.NoError(t, ruledoc.Explain(&out, rules, "singleton"))
	assert.Regexp(t, `R-RES-CB-X3 +singleton +on .*\nR-RES-ISO-X2 +singleton +strict .*\n$`, out.String())
}

func TestListShowsWhatTheSettingsEnable(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, ruledoc.List(&out, rules, rules[1:], &config.Settings{Severity: []config.Severity{{Rule: "directives", Level: "error"}}}))
	assert.Equal(t, `RULE          ANALYZER    STATE   SEVERITY  REQUIREMENT
R-RES-CB-X3   singleton   off     warning   A breaker outlives the call.
R-RES-ISO-X2  singleton   on      warning   Own a | pool.
R-RES-GO-8    directives  on      error     Directives parse.
`, out.String())
}

func TestPages(t *testing.T) {
	pages := ruledoc.Pages(rules)
	assert.Len(t, pages, 4)
	assert.Contains(t, pages["README.md"], `| [R-RES-ISO-X2](r-res-iso-x2.md) | Own a \| pool. | warning | strict | yes |`)
	assert.Contains(t, pages["r-res-cb-x3.md"], "`.reslint.yaml`\n\n```yaml\nenable: [all]\n```")
	assert.NotContains(t, pages["r-res-cb-x3.md"], "## Limitations")
}
