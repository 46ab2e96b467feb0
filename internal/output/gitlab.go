package output

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
)

var gitlabSeverities = map[rule.Severity]string{rule.Error: "major", rule.Warning: "minor"}

// gitlabIssue is an entry of a GitLab Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(w *bufio.Writer, r *report) error {
	getPath, fingerprints := newRepositoryPathFunc(r.Dir), computeFingerprints(r.findings)
	issues := make([]gitlabIssue, len(r.findings))
	for i, f := range r.findings {
		issue := gitlabIssue{Description: f.Message, CheckName: f.Rule, Fingerprint: fingerprints[i], Severity: gitlabSeverities[f.Severity]}
		issue.Location.Path = getPath(f.File)
		issue.Location.Lines.Begin = f.Line
		issue.Location.Lines.End, _ = f.GetLocation().getEnd()
		issues[i] = issue
	}
	// The format has no status, and GitLab shows each finding that a report lacks as fixed.
	for i, message := range r.Errors {
		issue := gitlabIssue{
			Description: "reslint failed: " + message, CheckName: "reslint", Severity: "blocker",
			Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendln(nil, i, message))),
		}
		issue.Location.Path = getPath(filepath.Join(cmp.Or(config.FindModuleRoot(r.Dir), r.Dir), "go.mod"))
		issue.Location.Lines.Begin, issue.Location.Lines.End = 1, 1
		issues = append(issues, issue)
	}
	return EncodeJSON(w, issues)
}
