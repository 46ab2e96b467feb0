package ruledoc

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/terminal"
)

const textWidth = 80

// Explain writes the record of the rule that name stands for: its id in any case, with or without "R-RES-".
// For an analyzer's name it lists that analyzer's rules.
func Explain(w io.Writer, rules []*rule.Rule, name string) error {
	var names []string
	for _, group := range byAnalyzer(rules) {
		if strings.EqualFold(name, group[0].Analyzer) {
			return List(w, group, nil, &config.Settings{})
		}
		for _, r := range group {
			if strings.EqualFold(name, r.ID) || strings.EqualFold("R-RES-"+name, r.ID) {
				_, err := io.WriteString(w, text(r, terminal.DetectStyle(w)))
				return err
			}
			names = append(names, r.ID)
		}
		names = append(names, group[0].Analyzer)
	}
	return fmt.Errorf("unknown rule %q%s \"reslint rules\" lists them all", name, cmp.Or(config.FormatSuggestion("%q", name, names), ";"))
}

// Text is a rule's record as plain text.
func Text(r *rule.Rule) string { return text(r, terminal.Style{}) }

func text(r *rule.Rule, style terminal.Style) string {
	blocks := []string{style.Colorize(terminal.Bold, wrap(r.ID+": "+r.Summary, "")), wrap(status(r), "")}
	for _, s := range sections(r) {
		var parts []string
		if s.prose != "" {
			parts = append(parts, wrap(s.prose, "  "))
		}
		for _, file := range s.files {
			lines := strings.Split(code(file), "\n")
			if file.Name != "" {
				lines = slices.Insert(lines, 0, style.Colorize(terminal.Dim, "-- "+file.Name+" --"))
			}
			for i, line := range lines {
				lines[i] = strings.TrimRight("  "+strings.ReplaceAll(line, "\t", "    "), " ")
			}
			parts = append(parts, strings.Join(lines, "\n"))
		}
		blocks = append(blocks, style.Colorize(terminal.Bold, s.title)+"\n"+strings.Join(parts, "\n\n"))
	}
	return strings.Join(append(blocks, ignoreHint+"\n  "+ignoreComment(r), r.URL()), "\n\n") + "\n"
}

// wrap fills each paragraph, and each "- " item, to the text width.
func wrap(prose, indent string) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(prose, "\n\n") {
		var lines []string
		for item := range strings.SplitSeq(strings.ReplaceAll(paragraph, "\n- ", "\n\n- "), "\n\n") {
			hanging := indent
			if strings.HasPrefix(item, "- ") {
				hanging += "  "
			}
			for i, word := range strings.Fields(item) {
				switch last := len(lines) - 1; {
				case i == 0:
					lines = append(lines, indent+word)
				case utf8.RuneCountInString(lines[last]+word) >= textWidth:
					lines = append(lines, hanging+word)
				default:
					lines[last] += " " + word
				}
			}
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}

// List writes a line per rule: its id, its analyzer, whether it runs, its severity under settings, and its summary.
// Enabled holds the rules that the settings switch on; nil stands for the defaults.
func List(w io.Writer, rules, enabled []*rule.Rule, settings *config.Settings) error {
	idWidth, analyzerWidth := len("RULE"), len("ANALYZER")
	for _, r := range rules {
		idWidth, analyzerWidth = max(idWidth, len(r.ID)), max(analyzerWidth, len(r.Analyzer))
	}
	row := func(id, analyzer, state, severity, summary string) string {
		return fmt.Sprintf("%-*s  %-*s  %-6s  %-8s  %s", idWidth, id, analyzerWidth, analyzer, state, severity, summary)
	}
	style := terminal.DetectStyle(w)
	lines := []string{style.Colorize(terminal.Bold, row("RULE", "ANALYZER", "STATE", "SEVERITY", "REQUIREMENT"))}
	for _, r := range rules {
		on := !r.Strict
		if enabled != nil {
			on = slices.ContainsFunc(enabled, func(e *rule.Rule) bool { return e.ID == r.ID })
		}
		state, ink := "off", terminal.Dim
		if on {
			state, ink = "on", terminal.Plain
		} else if r.Strict {
			state = "strict"
		}
		severity := cmp.Or(r.FindConfiguredSeverity(settings), r.GetDefaultSeverity())
		lines = append(lines, style.Colorize(ink, row(r.ID, r.Analyzer, state, string(severity), r.Summary)))
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}
