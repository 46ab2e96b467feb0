package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/config"
)

func TestFindNearestSuggestsOnlyANearWord(t *testing.T) {
	valid := []string{"all", "exclude", "extends", "dto", "first-party", "repositories", "R-RES-WHERE-1", "R-RES-CB-6"}
	for word, expected := range map[string]string{
		"al": "all", "exlcude": "exclude", "EXCLUDE": "exclude", "firstParty": "first-party", "repos": "repositories", "where1": "R-RES-WHERE-1",
		"": "", "foo": "", "rules": "", "ignore": "", "timeout": "", "R-RES-NOPE-99": "",
	} {
		assert.Equal(t, expected, config.FindNearest(word, valid), word)
	}
}
