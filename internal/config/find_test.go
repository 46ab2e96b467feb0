package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
)

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		files                   []string
		flag, env               string
		expected, expectedError string
	}{
		"none":                     {},
		"at the module root":       {files: []string{".reslint.yaml", "svc/.reslint.yaml"}, expected: "svc/.reslint.yaml"},
		"above it":                 {files: []string{".reslint.yaml"}, expected: ".reslint.yaml"},
		"never below it":           {files: []string{"svc/pkg/.reslint.yaml"}},
		"variable overrides file":  {files: []string{"svc/.reslint.yaml", "env.yml"}, env: "../../env.yml", expected: "env.yml"},
		"flag overrides variable":  {files: []string{"svc/pkg/flag.yml"}, flag: "flag.yml", env: "gone.yml", expected: "svc/pkg/flag.yml"},
		"missing flag file":        {flag: "gone.yml", expectedError: "-config: "},
		"missing variable file":    {env: "gone.yml", expectedError: "RESLINT_CONFIG: "},
		"misnamed":                 {files: []string{".reslint.yaml", "svc/.reslint.yml"}, expectedError: "rename the file"},
		"JSON":                     {files: []string{"svc/.reslint.json"}, expectedError: "rename the file"},
		"misnamed by Notepad":      {files: []string{"svc/.reslint.yaml.txt"}, expectedError: "rename the file"},
		"both names, side by side": {files: []string{"svc/.reslint.yaml", "svc/.reslint.yml"}, expected: "svc/.reslint.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			dir := filepath.Join(root, "svc", "pkg")
			require.NoError(t, os.MkdirAll(dir, 0o700))
			for _, file := range append(c.files, "svc/go.mod") {
				require.NoError(t, os.WriteFile(filepath.Join(root, file), nil, 0o600))
			}
			t.Setenv(config.EnvVar, c.env)

			path, err := config.Find(c.flag, dir)
			if c.expectedError != "" {
				assert.ErrorContains(t, err, c.expectedError)
				return
			}
			require.NoError(t, err)
			if c.expected != "" {
				c.expected = filepath.Join(root, c.expected)
			}
			assert.Equal(t, c.expected, path)
		})
	}
}

func TestDanglingSymlinkIsAnError(t *testing.T) {
	t.Setenv(config.EnvVar, "")
	dir := t.TempDir()
	require.NoError(t, os.Symlink("gone.yaml", filepath.Join(dir, config.FileName)))
	_, err := config.Resolve("", dir, names)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
