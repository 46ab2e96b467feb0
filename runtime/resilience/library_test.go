package resilience_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

type authSystems struct{ Keycloak, SMS resilience.Config }

func init() { resilience.RegisterLibrary[authSystems]() }

func loadLibrary(assignments string) (authSystems, error) {
	return resilience.Load[authSystems](resilience.FromMap(parseAssignments("RESILIENCE__", assignments)))
}

func TestLibraryAndServiceShareVariables(t *testing.T) {
	const assignments = "DEFAULTS__CB__MODE=observe KEYCLOAK__RETRY__MAX_ATTEMPTS=2 SBER__RETRY__MAX_ATTEMPTS=4"
	library, err := loadLibrary(assignments + " SES__RETRY__MAX_ATTEMPTS=1")
	require.NoError(t, err)
	assert.Equal(t, 2, library.Keycloak.Retry.MaxAttempts)
	assert.Equal(t, resilience.ModeObserve, library.Keycloak.Breaker.Mode)
	service, err := loadSystems(assignments)
	require.NoError(t, err)
	assert.Equal(t, 4, service.Sber.Retry.MaxAttempts)

	_, err = loadSystems("IDENTITY__CB__MODE=open")
	assert.Equal(t, []string{"IDENTITY__CB__MODE"}, listReportedVariables(t, err), "the service knows every system")
}

func TestLibraryStillRejectsTypos(t *testing.T) {
	for name := range strings.FieldsSeq(`KEYCLAOK__CB__MODE KEYCLOK__CB__MODE KEYCLOAKS__CB__MODE KEYKLOAK__CB__MODE DEFAULT__CB__MODE
		KEYCLOAK__CB__MOOD KEYCLOAK_CB__MODE`) {
		_, err := loadLibrary(name + "=open")
		assert.Equal(t, []string{name}, listReportedVariables(t, err))
	}
}
