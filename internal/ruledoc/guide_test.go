package ruledoc_test

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/suite"
)

func TestGuideTableCoversEveryGuideID(t *testing.T) {
	const guideIDCount = 69
	page, err := os.ReadFile("../../docs/guide.md")
	require.NoError(t, err)

	rowsByID := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| ([A-Z]+-X?\d) \|.*$`).FindAllStringSubmatch(string(page), -1) {
		rowsByID["R-RES-"+row[1]] = row[0]
		assert.Regexp(t, `\]\(|Not applicable`, row[0])
	}

	assert.Len(t, rowsByID, guideIDCount)
	for _, r := range suite.Rules() {
		if !strings.HasPrefix(r.ID, "R-RES-GO-") {
			assert.Contains(t, rowsByID[r.ID], "(rules/"+path.Base(r.URL())+")", r.ID)
		}
	}
}
