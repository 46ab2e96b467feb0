package vettool

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/suite"
)

// computeBuildID hashes the executable, and the settings, baseline and linked findings of every main module. vet
// requests it on each run and includes it in every cache key, so invalid settings are reported here.
func computeBuildID(newSuite suiteFactory) (cache.Key, error) {
	executable, err := cache.HashExecutable()
	if err != nil {
		return cache.Key{}, err
	}
	configOverride := os.Getenv(config.EnvVar)
	if configOverride != "" && !filepath.IsAbs(configOverride) {
		return cache.Key{}, fmt.Errorf("%s must be an absolute path under go vet, which runs reslint in each package's directory", config.EnvVar)
	}
	env, err := listing.ReadEnv(context.Background(), "")
	if err != nil {
		return cache.Key{}, err
	}
	roots, err := env.ListMainModules()
	if err != nil {
		return cache.Key{}, err
	}

	digest := new(cache.Digest).AddKeys(executable)
	for _, root := range roots {
		settings, err := config.Resolve("", root, suite.Names())
		if err != nil {
			return cache.Key{}, err
		}
		digest.AddStrings(settings.Digest()).AddKeys(baseline.ComputeDigest(settings.Baseline))
	}
	if configOverride != "" {
		digest.AddStrings("dependencies get the settings too")
	}
	findingsDigest, err := storeRecord(newRecordAnalyzer(newSuite), roots)
	return digest.AddKeys(findingsDigest).Key(), err
}
