package settings

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/subosito/gotenv"
	"go.yaml.in/yaml/v3"
)

// parseVariables returns all variables of the file. Its errors quote no value,
// since the file may also hold the service's secrets.
func (f *fileSnapshot) parseVariables() (map[string]string, error) {
	name := strings.ToLower(filepath.Base(f.path))
	// Text that is copied from a web page has no-break spaces.
	content := strings.ReplaceAll(f.content, "\u00a0", " ")
	switch extension := filepath.Ext(name); {
	case f.readProblem != "":
		return nil, errors.New(f.readProblem)
	case extension == ".yaml", extension == ".yml":
		return parseYAML(content)
	case extension == ".env", strings.HasPrefix(name, ".env."):
		return parseDotenv(content)
	}
	return nil, errors.New("the format is unknown; the name must end in .env, .yaml or .yml")
}

var quotedLine = regexp.MustCompile("(?s)^line `(.*)`")

func parseDotenv(content string) (map[string]string, error) {
	variables, err := gotenv.Unmarshal(content)
	if err == nil {
		return variables, nil
	}
	match := quotedLine.FindStringSubmatch(err.Error())
	if match == nil {
		return nil, err
	}
	firstLine, _, _ := strings.Cut(match[1], "\n")
	for index, line := range strings.Split(content, "\n") {
		if strings.TrimSpace(line) == firstLine {
			return nil, fmt.Errorf("line %d is not of the form NAME=value", index+1)
		}
	}
	return nil, errors.New("a line is not of the form NAME=value")
}

// yamlValue keeps scalars as they were written, so that they mean what they would in a variable.
type yamlValue struct {
	text   string
	fields map[string]*yamlValue // nil unless the value is a mapping; a null field is nil
}

// UnmarshalYAML has the older signature, under which the decoder's limit on alias expansion covers nested values.
func (v *yamlValue) UnmarshalYAML(decode func(any) error) error {
	if decode(&v.text) == nil {
		return nil
	}
	if decode(new([]yaml.Node)) == nil {
		v.text = "[...]" // no setting is a list, but other keys of the file may be
		return nil
	}
	return decode(&v.fields)
}

// parseYAML names each scalar by the keys that lead to it: resilience.sber.cb.mode is RESILIENCE__SBER__CB__MODE.
func parseYAML(content string) (map[string]string, error) {
	variables := map[string]string{}
	for decoder := yaml.NewDecoder(strings.NewReader(content)); ; {
		var document yamlValue
		switch err := decoder.Decode(&document); {
		case err == io.EOF:
			return variables, nil
		case err != nil && strings.Contains(err.Error(), "cannot start any token"):
			return nil, fmt.Errorf("%w: a tab in the indentation, or an unquoted `, @ or %%", err)
		case err != nil:
			return nil, err
		case document.text != "":
			return nil, errors.New("is not a YAML mapping; write each setting as key: value")
		}
		if err := flattenFields(variables, "", document.fields); err != nil {
			return nil, err
		}
	}
}

var yamlKeyReplacer = strings.NewReplacer("-", "_", ".", separator)

func flattenFields(variables map[string]string, prefix string, fields map[string]*yamlValue) error {
	for key, value := range fields {
		name := prefix + strings.ToUpper(yamlKeyReplacer.Replace(key))
		_, isDuplicate := variables[name]
		switch {
		case isDuplicate && strings.HasPrefix(name, Prefix):
			return fmt.Errorf("sets %s twice", name)
		case value == nil:
			// A section may be empty, but a setting without a value is reported as in a variable.
			if strings.Count(name, separator) >= 3 {
				variables[name] = ""
			}
		case value.fields == nil && name+separator == Prefix:
			return fmt.Errorf("the value of %s is not a mapping; write each setting as key: value", key)
		case value.fields == nil:
			variables[name] = value.text
		default:
			if err := flattenFields(variables, name+separator, value.fields); err != nil {
				return err
			}
		}
	}
	return nil
}
