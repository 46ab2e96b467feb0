package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/userfile"
)

// maxSize is the size limit of a settings file, far above real use.
const maxSize = 1 * userfile.MiB

// Load reads and validates the settings file at path; an empty path returns the defaults. names are the valid
// values of enable and disable. The error has one line per invalid setting.
func Load(path string, names []string) (Settings, error) { return LoadForModule(path, ".", names, nil) }

// LoadForModule is Load. If no module contains path, the one that contains dir provides the required modules.
// track, if not nil, gets each other file that the result depends on, present or not, before it is read.
func LoadForModule(path, dir string, names []string, track func(path string)) (Settings, error) {
	if path == "" {
		return Settings{}, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Settings{}, err
	}
	settings, err := readFile(path, names)
	if err != nil {
		return Settings{}, err
	}
	return inheritance{names: names, moduleDir: dir, paths: []string{path}, track: track}.resolve(settings, filepath.Dir(path))
}

// readFile returns the settings in the file at path, without those that it extends.
func readFile(path string, names []string) (Settings, error) {
	data, err := userfile.Read(path, maxSize)
	if err != nil {
		return Settings{}, err
	}
	settings, err := parseFile(path, data, names)
	settings.path = path
	return settings, err
}

// Parse is Load for data that is already in memory. source is used only in error messages, and relative paths
// start at the working directory.
func Parse(source string, data []byte, names []string) (Settings, error) {
	settings, err := parseFile(source, data, names)
	if err != nil {
		return Settings{}, err
	}
	return inheritance{names: names}.resolve(settings, ".")
}

func parseFile(path string, data []byte, names []string) (Settings, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return decodeSettings(path, root, names)
		case err != nil:
			return Settings{}, newSyntaxError(path, data, err)
		case isNull(document.Content[0]):
		case root != nil:
			return Settings{}, fmt.Errorf("%s:%d: a second YAML document starts here; remove the --- and keep all settings in one", path, document.Line)
		default:
			root = document.Content[0]
		}
	}
}

// FromValue is Parse for settings that a driver has already parsed, such as golangci-lint's inline ones.
func FromValue(value any, names []string) (Settings, error) {
	const source = "reslint settings"
	var root yaml.Node
	if err := root.Encode(value); err != nil {
		return Settings{}, fmt.Errorf("%s: %w", source, err)
	}
	settings, err := decodeSettings(source, &root, names)
	if err != nil {
		return Settings{}, err
	}
	return inheritance{names: names}.resolve(settings, ".")
}

func decodeSettings(source string, root *yaml.Node, names []string) (Settings, error) {
	var settings Settings
	if root == nil {
		return settings, nil
	}
	var err error
	if settings.values, err = validate(source, root, names); err != nil {
		return Settings{}, err
	}
	if err := root.Decode(&settings); err != nil {
		return Settings{}, fmt.Errorf("%s: %w", source, err)
	}
	return settings, nil
}

var (
	yamlPosition = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	tabIndent    = regexp.MustCompile(`(?m)^ *\t[ \t]*[^\s#]`)
)

// newSyntaxError wraps the YAML parser's err, and appends the likely cause.
func newSyntaxError(path string, data []byte, err error) error {
	message := err.Error()
	if match := yamlPosition.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		if match[1] != "" {
			path += ":" + match[1]
		}
	}
	switch {
	case strings.Contains(message, "UTF-"), strings.Contains(message, "control characters"):
		message += "; save the file as UTF-8 text"
	case bytes.Contains(data, []byte("```")):
		message += "; remove the ``` lines that were pasted with the settings"
	case bytes.ContainsRune(data, '\u00a0'):
		message += "; replace the no-break spaces (U+00A0) with plain ones"
	case tabIndent.Match(data):
		message += "; indent with spaces, not tabs"
	case strings.Contains(message, "alphabetic or numeric"), strings.Contains(message, "unknown anchor"):
		message += `; put a glob that starts with * in quotes, as in "**/mocks/**"`
	case strings.Contains(message, "escape"), strings.Contains(message, "hexdecimal"):
		message += "; write paths with /, on Windows too"
	}
	return fmt.Errorf("%s: invalid YAML: %s", path, message)
}

// Digest returns a hexadecimal hash of the settings for cache keys. It covers the files that they extend, and
// is independent of comments and formatting.
func (s *Settings) Digest() string {
	data, _ := json.Marshal(slices.Collect(s.WalkChain())) // Strings, booleans and lists of them cannot fail.
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}
