package output

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/terminal"
)

// Format is a value of the -format flag.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	GitLab Format = "gitlab"
)

// The writers ignore write errors, because bufio.Writer returns the first one from Flush.
var writers = map[Format]func(*bufio.Writer, *report) error{
	Text:   writeText,
	JSON:   writeJSON,
	SARIF:  writeSARIF,
	GitHub: writeGitHub,
	GitLab: writeGitLab,
}

// ParseFormat checks a format's name, so that a typo fails before the analysis and not after.
func ParseFormat(name string) (Format, error) {
	if writers[Format(name)] == nil {
		return "", fmt.Errorf("unknown format %q; use text, json, sarif, github or gitlab", name)
	}
	return Format(name), nil
}

// Options describe the run that produced the findings.
type Options struct {
	// Dir is the absolute working directory.
	Dir string
	// Rules are the rules that ran.
	Rules []*rule.Rule
	// Version is the reslint version.
	Version string
	// Errors are the reasons why code was not analyzed. SARIF and GitLab record them to mark the run as failed.
	Errors []string
	// Style is the result of terminal.DetectStyle for the writer.
	Style terminal.Style
}

// report is the input of each format's writer.
type report struct {
	Options
	findings []Finding
	sources  sourceCache
}

// Write sorts the findings and writes them. It reads their files for excerpts, columns and fingerprints.
func Write(w io.Writer, format Format, findings []Finding, options Options) error {
	if _, err := ParseFormat(string(format)); err != nil {
		return err
	}
	buffer := bufio.NewWriter(w)
	if err := writers[format](buffer, &report{Options: options, findings: SortFindings(findings)}); err != nil {
		return err
	}
	return buffer.Flush()
}

func writeJSON(w *bufio.Writer, r *report) error {
	type findingWithURL struct {
		Finding
		URL string `json:"url"`
	}
	findings := make([]findingWithURL, len(r.findings))
	causeIDs := computeCauseIDs(r.findings, computeFingerprints(r.findings))
	for i, f := range r.findings {
		f.File, f.Cause = MakeRelative(r.Dir, f.File), causeIDs[i]
		f.Related = slices.Clone(f.Related)
		for j := range f.Related {
			f.Related[j].File = MakeRelative(r.Dir, f.Related[j].File)
		}
		findings[i] = findingWithURL{f, getRuleURL(f.Rule)}
	}
	return EncodeJSON(w, findings)
}

// EncodeJSON writes indented JSON.
func EncodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func getRuleURL(id string) string { return (&rule.Rule{ID: id}).URL() }
