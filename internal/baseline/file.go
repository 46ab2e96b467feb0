package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/userfile"
)

const (
	baselineFormat  = "reslint-baseline"
	baselineVersion = 2
	// maxBaselineSize allows over 100,000 findings.
	maxBaselineSize = 32 * userfile.MiB
)

// File is the path of a baseline. It is safe for concurrent use.
type File struct {
	path string

	mu     sync.Mutex
	data   []byte
	parsed *Baseline
}

// NewFile returns the file at path. An empty path means that there is no baseline.
func NewFile(path string) *File { return &File{path: path} }

// ComputeDigest returns a hash of the content of the file at path, or of the read error, for cache keys.
func ComputeDigest(path string) [sha256.Size]byte {
	data, err := userfile.Read(path, maxBaselineSize)
	return sha256.Sum256(fmt.Append(data, err))
}

// Read returns the current content, in any format version, or nil if the path is empty. It parses unchanged
// content only once.
func (f *File) Read() (*Baseline, error) {
	if f.path == "" {
		return nil, nil //nolint:nilnil // Having no baseline is not an error.
	}
	data, err := userfile.Read(f.path, maxBaselineSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such baseline; create it with -write-baseline", f.path)
	}
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.parsed == nil || !bytes.Equal(data, f.data) {
		entries, err := parseBaseline(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.path, err)
		}
		f.data, f.parsed = data, &Baseline{entries}
	}
	return f.parsed, nil
}

var (
	conflictMarker  = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)
	nonJSONLine     = regexp.MustCompile("(?m)^[ \t]*(```|//|/\\*)")
	jsonEscape      = regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	errNewerVersion = errors.New("upgrade reslint")
)

func parseBaseline(data []byte) ([]entry, error) {
	if conflictMarker.Match(data) {
		return nil, errors.New("the baseline has an unresolved merge conflict; resolve it, or write it again with -write-baseline")
	}
	if match := nonJSONLine.FindSubmatchIndex(data); match != nil && bytes.Contains(data, []byte(baselineFormat)) {
		line := 1 + bytes.Count(data[:match[0]], []byte("\n"))
		return nil, fmt.Errorf("line %d starts with %s, which JSON does not allow; remove it", line, data[match[2]:match[3]])
	}
	// JSON is a subset of YAML, and the YAML parser also accepts a byte order mark, UTF-16 and a trailing
	// comma.
	decoder := yaml.NewDecoder(bytes.NewReader(jsonEscape.ReplaceAllFunc(data, decodeJSONEscape)))
	var document yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New("the baseline is empty; write it with -write-baseline")
	} else if err != nil {
		return nil, newCorruptBaselineError(err)
	}
	var file struct {
		Format   string
		Version  int
		Findings yaml.Node
	}
	err := document.Decode(&file)
	switch {
	case file.Format == baselineFormat && file.Version < 1:
		return nil, newCorruptBaselineError(errors.New(`it needs a "version" that is a number, without quotes`))
	case err != nil && bytes.Contains(data, []byte(baselineFormat)):
		return nil, newCorruptBaselineError(err)
	case file.Format != baselineFormat:
		return nil, fmt.Errorf(`not a baseline: it lacks "format": %q; write one with -write-baseline`, baselineFormat)
	case file.Version > baselineVersion:
		return nil, fmt.Errorf("the baseline has format version %d, and this reslint reads up to %d; %w", file.Version, baselineVersion, errNewerVersion)
	case file.Findings.Kind != yaml.SequenceNode:
		return nil, newCorruptBaselineError(errors.New(`it needs a list of "findings"`))
	case !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF):
		return nil, newCorruptBaselineError(errors.New("text follows its closing brace"))
	}
	entries := make([]entry, len(file.Findings.Content))
	for i, node := range file.Findings.Content {
		var fields struct {
			Rule, File, In, At *string
			Code               string
			Extent             *rule.Extent
			V1                 bool
		}
		if err := node.Decode(&fields); err != nil {
			return nil, newCorruptBaselineError(err)
		}
		if slices.Contains([]*string{fields.Rule, fields.File, fields.In, fields.At}, nil) {
			return nil, newCorruptBaselineError(fmt.Errorf(`line %d: an entry needs "rule", "file", "in" and "at"`, node.Line))
		}
		entries[i] = entry{Identity{*fields.Rule, *fields.File, *fields.In, *fields.At, fields.Code}, fields.Extent, fields.V1 || file.Version == 1}
	}
	return entries, nil
}

// decodeJSONEscape decodes the escapes that the YAML parser rejects: a slash and a surrogate pair. It keeps an
// escaped backslash, which jsonEscape matches so that its second byte starts no escape.
func decodeJSONEscape(escape []byte) []byte {
	var text string
	if string(escape) == `\\` || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &text) != nil {
		return escape
	}
	return []byte(text)
}

func newCorruptBaselineError(cause error) error {
	reason := strings.Join(strings.Fields(strings.TrimPrefix(cause.Error(), "yaml: ")), " ")
	return fmt.Errorf("the baseline is corrupt (%s); restore it as JSON in UTF-8, or write it again with -write-baseline", reason)
}

// Write atomically records findings in the baseline at path, and returns the number of existing
// entries that it kept because they are outside scope. It does not replace a file that is not a baseline.
func Write(path string, findings []Finding, scope Scope) (kept int, err error) {
	old, err := readReplaceableBaseline(path)
	if err != nil {
		return 0, err
	}
	matched := matchEntries(old, findings, os.ReadFile)
	old = scope.findOutOfScope(append(matched.listUnusedEntries(), matched.sharedEntries...), findings)
	entries := slices.Clone(old)
	for _, index := range sortIndexes(findings) {
		entries = append(entries, entry{Identity: matched.identities[index], Extent: findings[index].Extent})
	}
	// The order is independent of line numbers, so that moving code does not change the file.
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.In, b.In), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.At, b.At), cmp.Compare(a.Code, b.Code))
	})
	data := fmt.Appendf(nil, "{\n  \"format\": %q,\n  \"version\": %d,\n  \"findings\": [", baselineFormat, baselineVersion)
	for i, accepted := range entries {
		line, err := json.Marshal(accepted)
		if err != nil {
			return 0, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = fmt.Appendf(data, "\n    %s", line)
	}
	data = append(data, "\n  ]\n}\n"...)
	if len(data) > maxBaselineSize {
		return 0, fmt.Errorf("%s: %d findings exceed the baseline size limit of %d MiB", path, len(entries), maxBaselineSize/userfile.MiB)
	}
	return len(old), userfile.Replace(path, data)
}

var formatKey = regexp.MustCompile(`"format"\s*:\s*"` + baselineFormat + `"`)

// readReplaceableBaseline returns the entries of the file at path. It fails if the file is not a baseline, as
// in "-write-baseline main.go", but allows a corrupt baseline to be replaced.
func readReplaceableBaseline(path string) ([]entry, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil // The file does not exist, or userfile.Replace reports the error.
	}
	data, err := userfile.Read(path, maxBaselineSize)
	if err != nil {
		return nil, err
	}
	entries, err := parseBaseline(data)
	switch {
	case errors.Is(err, errNewerVersion):
		return nil, fmt.Errorf("%s: %w", path, err)
	case err == nil, len(bytes.TrimSpace(data)) == 0, formatKey.Match(data[:min(len(data), 256)]):
		return entries, nil
	}
	return nil, fmt.Errorf("%s exists and is not a baseline; delete it or choose another name", path)
}
