package output

import (
	"os"
	"strings"
	"unicode/utf16"
)

// source is the text of a file with findings. It is empty if the file cannot be read, as when a //line
// directive names a missing file.
type source struct {
	text string
	// lineOffsets holds the offset of each line.
	lineOffsets []int
}

// sourceCache keeps the last file read, which is enough for sorted findings.
type sourceCache struct {
	path string
	last *source
}

func (s *sourceCache) get(path string) *source {
	if s.last == nil || s.path != path {
		s.path, s.last = path, readSource(path)
	}
	return s.last
}

func readSource(path string) *source {
	data, _ := os.ReadFile(path)
	s := &source{text: string(data)}
	offset := 0
	for line := range strings.Lines(s.text) {
		s.lineOffsets = append(s.lineOffsets, offset)
		offset += len(line)
	}
	return s
}

func (s *source) hasLine(line int) bool { return line >= 1 && line <= len(s.lineOffsets) }

// splitLine splits a line, without its terminator or a byte order mark, at a byte column.
func (s *source) splitLine(line, column int) (before, after string) {
	if !s.hasLine(line) {
		return "", ""
	}
	text, _, _ := strings.Cut(s.text[s.lineOffsets[line-1]:], "\n")
	text = strings.TrimSuffix(text, "\r")
	cut := min(max(column-1, 0), len(text))
	return strings.TrimPrefix(text[:cut], "\ufeff"), strings.TrimPrefix(text[cut:], "\ufeff")
}

// toUTF16Column converts a byte column to UTF-16 code units, which editors and SARIF use.
func (s *source) toUTF16Column(line, column int) int {
	if !s.hasLine(line) {
		return max(column, 1)
	}
	before, _ := s.splitLine(line, column)
	return len(utf16.Encode([]rune(before))) + 1
}

// region is a finding's range in UTF-16 columns, under SARIF's names.
type region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

func (r *report) getRegion(f Location) region {
	source := r.sources.get(f.File)
	endLine, endColumn := f.getEnd()
	return region{max(f.Line, 1), source.toUTF16Column(f.Line, f.Column), max(endLine, 1), source.toUTF16Column(endLine, endColumn)}
}
