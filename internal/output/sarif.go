package output

import (
	"bufio"
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/ruledoc"
)

// object is a JSON object. SARIF nests deeply and is only written, so it has no structs of its own.
type object = map[string]any

// maxDescription is the most characters that GitHub accepts in a rule's description.
const maxDescription = 1024

func writeSARIF(w *bufio.Writer, r *report) error {
	rules := slices.Clone(r.Rules)
	getPath, fingerprints := newRepositoryPathFunc(r.Dir), computeFingerprints(r.findings)
	newPhysicalLocation := func(location Location) object {
		return object{
			"artifactLocation": object{"uri": (&url.URL{Path: getPath(location.File)}).String(), "uriBaseId": "%SRCROOT%"},
			"region":           r.getRegion(location),
		}
	}
	causeIDs := computeCauseIDs(r.findings, fingerprints)
	results := make([]object, len(r.findings))
	for i, f := range r.findings {
		index := slices.IndexFunc(rules, func(known *rule.Rule) bool { return known.ID == f.Rule })
		if index < 0 {
			index, rules = len(rules), append(rules, &rule.Rule{ID: f.Rule, Analyzer: f.Analyzer})
		}
		results[i] = object{
			"ruleId":              f.Rule,
			"ruleIndex":           index,
			"level":               f.Severity,
			"message":             newSARIFMessage(f.Message),
			"locations":           []object{{"physicalLocation": newPhysicalLocation(f.GetLocation())}},
			"partialFingerprints": object{"reslint/v1": fingerprints[i]},
			"properties":          object{"cause": causeIDs[i]},
		}
		var related []object
		for j, location := range f.Related {
			related = append(related, object{"id": j + 1, "physicalLocation": newPhysicalLocation(location), "message": newSARIFMessage(location.Message)})
		}
		if related != nil {
			results[i]["relatedLocations"] = related
		}
	}
	descriptors := make([]object, len(rules))
	for i, record := range rules {
		descriptors[i] = newSARIFRule(record)
	}
	notifications := make([]object, len(r.Errors))
	for i, message := range r.Errors {
		notifications[i] = object{"level": "error", "message": newSARIFMessage(message)}
	}
	return EncodeJSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name":           "reslint",
				"version":        cmp.Or(r.Version, "devel"),
				"informationUri": "https://github.com/reslint/reslint",
				"rules":          descriptors,
			}},
			"invocations": []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	})
}

func newSARIFRule(r *rule.Rule) object {
	summary := cmp.Or(r.Summary, r.ID)
	return object{
		"id":                   r.ID,
		"shortDescription":     newSARIFDescription(summary),
		"fullDescription":      newSARIFDescription(cmp.Or(r.Rationale, summary)),
		"help":                 object{"text": ruledoc.Text(r), "markdown": ruledoc.Markdown(r)},
		"helpUri":              r.URL(),
		"defaultConfiguration": object{"level": r.GetDefaultSeverity()},
		"properties":           object{"tags": []string{"reliability", r.Analyzer}},
	}
}

func newSARIFDescription(description string) object {
	runes := []rune(strings.Join(strings.Fields(description), " "))
	if len(runes) > maxDescription {
		runes = append(runes[:maxDescription-1], '…')
	}
	return object{"text": string(runes)}
}

var (
	sarifPlaceholders = strings.NewReplacer("{", "{{", "}", "}}")
	sarifLinks        = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// newSARIFMessage escapes text, so that Go code is not parsed as a placeholder, {0}, or as a link, Call[T](x).
func newSARIFMessage(text string) object {
	if strings.Contains(text, "](") {
		text = sarifLinks.Replace(text)
	}
	return object{"text": sarifPlaceholders.Replace(text)}
}
