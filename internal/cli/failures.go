package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/terminal"
)

// describeFailures returns one message per cause. All missing dependencies share one message, because they
// have the same fix.
func (c *command) describeFailures(failures []driver.Failure) []string {
	var messages, missing, skippedImporters []string
	var firstMissing string
	for _, failure := range failures {
		reason := strings.ReplaceAll(failure.Reason, c.dir+string(filepath.Separator), "")
		if failure.Dir == "" && len(failure.Importers) > 0 {
			if missing == nil {
				firstMissing = reason
			}
			missing, skippedImporters = append(missing, failure.Package), append(skippedImporters, failure.Importers...)
			continue
		}
		message := fmt.Sprintf("cannot analyze %s:\n%s", failure.Package, reason)
		if len(failure.Importers) > 0 {
			message += "\nso its importers were not analyzed either: " + formatNameList(failure.Importers)
		}
		messages = append(messages, message)
	}
	if missing != nil {
		messages = append(messages, fmt.Sprintf(
			"dependencies are missing (try go mod download, or go mod tidy): %s\n%s\nso %s could not be analyzed: %s",
			formatNameList(missing), firstMissing, terminal.FormatCount(len(skippedImporters), "package"), formatNameList(skippedImporters)))
	}
	return messages
}

// formatNameList sorts and joins names, and truncates a long list to maxNameCount entries.
func formatNameList(names []string) string {
	const maxNameCount = 5
	names = slices.Sorted(slices.Values(names))
	if len(names) > maxNameCount+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNameCount], ", "), len(names)-maxNameCount)
	}
	return strings.Join(names, ", ")
}

// reportFailures prints failures. It returns exitFailed if there are any, and code otherwise.
func (c *command) reportFailures(code int, failures []driver.Failure) int {
	for _, message := range c.describeFailures(failures) {
		c.printError(message)
		code = exitFailed
	}
	return code
}

// reportUnlinked names the main packages that could not be linked, unless result.Failures has their cause.
// They were not requested, so they do not change the exit code.
func (c *command) reportUnlinked(result *driver.Result) {
	for _, failure := range result.Unlinked {
		if slices.ContainsFunc(result.Failures, func(reported driver.Failure) bool { return reported.Package == failure.Package }) {
			continue
		}
		mains := failure.Importers
		if failure.IsRoot {
			mains = append(mains, failure.Package)
		}
		reason, _, _ := strings.Cut(strings.ReplaceAll(failure.Reason, c.dir+string(filepath.Separator), ""), "\n")
		c.printError(fmt.Sprintf("not linked, so findings may differ from those of a complete run: %s; cannot analyze %s: %s",
			formatNameList(mains), failure.Package, reason))
	}
}

// writeFailedReport writes a report of a lint run that stopped at cause, in the formats that CI uploads even
// after a failure. The other formats cannot mark a run as failed, so their output stays empty.
func (c *command) writeFailedReport(cause error) {
	format := output.Format(c.format)
	if c.subcommand != "" || c.isReportStarted || format != output.SARIF && format != output.GitLab {
		return
	}
	dir, _ := filepath.Abs(c.dir) // an invalid flag leaves it unresolved
	if err := output.Write(c.stdout, format, nil, output.Options{Dir: dir, Version: getVersion(), Errors: []string{cause.Error()}}); err != nil {
		c.printError(err.Error())
	}
}
