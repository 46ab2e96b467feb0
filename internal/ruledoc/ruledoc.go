// Package ruledoc renders the rules' records: for explain and rules, for SARIF, and as the pages of docs/rules.
package ruledoc

import (
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/rule"
)

// section is a part of a record, in the order in which every rendering shows it.
type section struct {
	title string
	prose string
	files []txtar.File
}

func sections(r *rule.Rule) []section {
	var present []section
	for _, s := range []section{
		{title: "Rationale", prose: r.Rationale},
		{title: "Bad", files: exampleFiles(r.Bad)},
		{title: "Good", files: exampleFiles(r.Good)},
		{title: "Exceptions", prose: r.Exceptions},
		{title: "Limitations", prose: r.Limitations},
	} {
		if s.prose = strings.TrimSpace(s.prose); s.prose != "" || len(s.files) > 0 {
			present = append(present, s)
		}
	}
	return present
}

// exampleFiles splits a txtar archive. A lone Go file has no name.
func exampleFiles(example string) []txtar.File {
	archive := txtar.Parse([]byte(example))
	if strings.TrimSpace(string(archive.Comment)) == "" {
		return archive.Files
	}
	return append([]txtar.File{{Data: archive.Comment}}, archive.Files...)
}

func code(file txtar.File) string { return strings.Trim(string(file.Data), "\n") }

// status says where the rule runs, its severity and how to switch it.
func status(r *rule.Rule) string {
	text := "Analyzer `" + r.Analyzer + "`. Severity: " + string(r.GetDefaultSeverity())
	if r.SeverityNote != "" {
		text += " " + r.SeverityNote
	}
	text += ". "
	if r.Strict {
		text += "Strict: off until enabled with `-enable " + r.ID + "` or in the settings."
	} else {
		text += "On by default."
	}
	return text
}

const ignoreHint = "To suppress one finding, put this comment on its line or above it:"

func ignoreComment(r *rule.Rule) string { return "//reslint:ignore " + r.ID + " the reason" }

// byAnalyzer splits rules, which are listed by analyzer, into each analyzer's run.
func byAnalyzer(rules []*rule.Rule) [][]*rule.Rule {
	var groups [][]*rule.Rule
	for i, r := range rules {
		if i == 0 || r.Analyzer != rules[i-1].Analyzer {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}
