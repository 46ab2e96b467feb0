package ruledoc

import (
	"fmt"
	"path"
	"strings"

	"github.com/reslint/reslint/internal/rule"
)

const generatedNote = "<!-- Generated from the rules' records by `go test ./internal/ruledoc -update`. DO NOT EDIT. -->\n\n"

// Markdown is a rule's record as Markdown. The record's own prose is Markdown already.
func Markdown(r *rule.Rule) string {
	blocks := []string{"# " + r.ID, r.Summary, status(r)}
	for _, s := range sections(r) {
		blocks = append(blocks, "## "+s.title)
		if s.prose != "" {
			blocks = append(blocks, s.prose)
		}
		for _, file := range s.files {
			language := "go"
			if file.Name != "" {
				blocks = append(blocks, "`"+file.Name+"`")
				if language = strings.TrimPrefix(path.Ext(file.Name), "."); language == "mod" {
					language = ""
				}
			}
			blocks = append(blocks, "```"+language+"\n"+code(file)+"\n```")
		}
	}
	return strings.Join(append(blocks, "## Suppression", ignoreHint, "```go\n"+ignoreComment(r)+"\n```"), "\n\n") + "\n"
}

// Pages returns the content of docs/rules by file name: a page per rule, and their index.
func Pages(rules []*rule.Rule) map[string]string {
	pages := map[string]string{}
	index := generatedNote + "# Rules\n\n" +
		"`reslint explain ID` prints a rule's page. A strict rule is off until it is enabled in the [settings](../settings.md).\n" +
		"`reslint -fix` applies the fix of a rule that has one, wherever the edit is safe.\n"
	for _, group := range byAnalyzer(rules) {
		index += "\n## " + group[0].Analyzer + "\n\n| Rule | Requirement | Severity | Default | Fix |\n|---|---|---|---|---|\n"
		for _, r := range group {
			name, state, fix := path.Base(r.URL()), "on", "no"
			if r.Strict {
				state = "strict"
			}
			if r.OffersFix {
				fix = "yes"
			}
			pages[name] = generatedNote + Markdown(r) + "\n[All rules](README.md)\n"
			index += fmt.Sprintf("| [%s](%s) | %s | %s | %s | %s |\n",
				r.ID, name, strings.ReplaceAll(r.Summary, "|", `\|`), r.GetDefaultSeverity(), state, fix)
		}
	}
	pages["README.md"] = index
	return pages
}
