package hosts

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGoFixAppliesSuggestedFixes(t *testing.T) {
	dir := newService(t)
	toolFlag := "-fixtool=" + buildReslint(t)
	diff := runCommand(t, dir, "go", "fix", toolFlag, "-diff", "./...")
	assert.Equal(t, 1, diff.exitCode)
	assert.Contains(t, diff.stdout, "+\trequest, err := http.NewRequestWithContext(ctx,")

	mustRunCommand(t, dir, "go", "fix", toolFlag, "./...")
	assert.Equal(t, []string{unprotectedCall}, summarizeFindings(commandDriver.lint(t, dir)))
	assert.Empty(t, mustRunCommand(t, dir, "go", "fix", toolFlag, "-diff", "./..."))
}
