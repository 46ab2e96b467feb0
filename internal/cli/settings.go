package cli

import (
	"os"
	"slices"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/suite"
)

// loadSettings returns the settings for the module at root, with -enable and -disable applied.
func (c *command) loadSettings(root string) (config.Settings, error) {
	if os.Getenv(config.EnvVar) != "" {
		root = c.dir // a relative RESLINT_CONFIG is resolved against the working directory
	}
	settings, err := config.Resolve(c.config, root, suite.Names())
	if err != nil || len(c.enable)+len(c.disable) == 0 {
		return settings, err
	}
	fileSuite, err := suite.New(settings, suite.Options{Command: true})
	if err != nil {
		return settings, err
	}
	flagSuite, err := suite.New(config.Settings{Enable: c.enable, Disable: c.disable}, suite.Options{Command: true})
	if err != nil {
		return settings, err
	}

	// Expand both lists to rule IDs, so that a flag overrides any selector in the file.
	settings.Enable, settings.Disable = nil, nil
	for _, r := range suite.Rules() {
		enabled := isRuleEnabled(fileSuite, r) && !c.disable.matchesRule(r) || isRuleEnabled(flagSuite, r) && c.enable.matchesRule(r)
		if enabled {
			settings.Enable = append(settings.Enable, r.ID)
		} else {
			settings.Disable = append(settings.Disable, r.ID)
		}
	}
	return settings, nil
}

func isRuleEnabled(analyzerSuite *suite.Suite, r *rule.Rule) bool {
	return slices.ContainsFunc(analyzerSuite.Enabled, func(enabled *rule.Rule) bool { return enabled.ID == r.ID })
}

func (w listFlag) matchesRule(r *rule.Rule) bool {
	return slices.ContainsFunc(w, func(selector string) bool { return slices.Contains(r.ListSelectors(), selector) })
}
