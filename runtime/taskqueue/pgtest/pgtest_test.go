package pgtest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRestartCutsConnectionsAndKeepsData(t *testing.T) {
	checkRestart := func(t *testing.T, database *Database) {
		conn, err := database.Pool(t).Acquire(t.Context())
		require.NoError(t, err)
		defer conn.Release()
		_, err = conn.Exec(t.Context(), "CREATE TABLE kept ()")
		require.NoError(t, err, "the database starts empty")

		database.Restart(t)
		assert.Error(t, conn.Ping(t.Context()))
		assert.NoError(t, executeSQL(database.URL, "SELECT FROM kept"))
	}
	server := New(t)
	checkRestart(t, server)
	t.Run("on a server given by URL", func(t *testing.T) {
		t.Setenv(urlVariable, server.URL)
		checkRestart(t, New(t))
	})
}

// panickingTB lets a test see how another test would have ended.
type panickingTB struct{ testing.TB }

func (panickingTB) Skip(args ...any)  { panic("skip: " + fmt.Sprint(args...)) }
func (panickingTB) Fatal(args ...any) { panic("fail: " + fmt.Sprint(args...)) }

func TestWithoutPostgreSQL(t *testing.T) {
	defer func(installed []string) { initdbPatterns = installed }(initdbPatterns)
	initdbPatterns = nil
	t.Setenv("PATH", "")
	t.Setenv(urlVariable, "")
	for noSkip, expectedPrefix := range map[string]string{"": "skip: ", "1": "fail: "} {
		t.Setenv("RESLINT_NO_SKIP", noSkip)
		assert.PanicsWithValue(t, expectedPrefix+installHint, func() { New(panickingTB{t}) })
	}
}
