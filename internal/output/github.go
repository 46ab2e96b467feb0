package output

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/reslint/reslint/internal/terminal"
)

// The escapes of GitHub's workflow commands.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func writeGitHub(w *bufio.Writer, r *report) error {
	getPath := newRepositoryPathFunc(r.Dir)
	for _, f := range groupByCause(r.findings) {
		path, region := getPath(f.File), r.getRegion(f.GetLocation())
		// GitHub accepts columns only on a range within one line.
		columns := ""
		if region.StartLine == region.EndLine {
			columns = fmt.Sprintf(",col=%d,endColumn=%d", region.StartColumn, region.EndColumn)
		}
		// The job's log shows only the message, so the message includes the location.
		message := terminal.Escape(fmt.Sprintf("%s:%d:%d: %s", path, f.Line, f.Column, r.formatMessage(f, getPath)))
		_, _ = fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n", f.Severity,
			githubProperty.Replace(path), region.StartLine, region.EndLine, columns,
			githubProperty.Replace("reslint "+f.Rule), githubData.Replace(message))
	}
	return nil
}
