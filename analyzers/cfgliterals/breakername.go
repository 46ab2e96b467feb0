package cfgliterals

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-CFG-3",
	Summary: "A breaker has its system's short name.",
	Rationale: "One short name ties a system's policy, client, health check and metrics together. A breaker with no " +
		"name, with `default`, or with a name of four words or more cannot be found on a dashboard when it opens.",
	Exceptions:  "Names that are not constants, and libraries whose breakers have no name.",
	Limitations: "Whether the name is correct, unless a directive or the settings declare the system.",
	Bad: `
var breaker = gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "rates-service-http-prod"})`,
	Good: `
var breaker = gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "rates", OnStateChange: logStateChange})

func logStateChange(name string, from, to gobreaker.State) {
	slog.Warn("breaker changed state", "system", name, "from", from, "to", to)
}`,
	Inspect: checkBreakerNames,
})

// maxNameWords is the number of words in the longest name that counts as short.
const maxNameWords = 3

var wordPattern = regexp.MustCompile(`\p{Lu}*[^\p{Lu}\s._:/-]+|\p{Lu}+`)

func checkBreakerNames(pass *rule.Pass, code *model.Code) {
	for _, setting := range slices.Concat(code.Provenance.Constants...) {
		if setting.Role != catalog.PolicyName && !setting.IsBreakerName {
			continue
		}
		if defect := describeNameDefect(setting.Text, setting.System); defect != "" {
			pass.Reportf(setting.Range, "breaker %s, so its logs and metrics cannot be correlated with its system's; give it the system's short name", defect)
		}
	}
}

// describeNameDefect says what is wrong with name for a breaker of system. It returns "" for a valid name.
func describeNameDefect(name string, system ref.System) string {
	switch {
	case name == "":
		return "has no name"
	case system.IsDeclared && normalizeName(name) != normalizeName(system.Name):
		return fmt.Sprintf("is named %q, not %q like its system", name, system.Name)
	case system.IsDeclared:
		// The system's own name is valid at any length.
		return ""
	case strings.EqualFold(name, "default"), len(splitWords(name)) > maxNameWords:
		return fmt.Sprintf("is named %q", name)
	}
	return ""
}

func splitWords(name string) []string { return wordPattern.FindAllString(name, -1) }

// normalizeName maps order_service, order-service and OrderService to one string.
func normalizeName(name string) string { return strings.ToLower(strings.Join(splitWords(name), "")) }
