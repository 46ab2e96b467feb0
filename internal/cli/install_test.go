package cli

import "testing"

func TestInstallArgumentsAreValidated(t *testing.T) {
	dir := t.TempDir()
	runReslint(t, dir, "install").assertFindings(t, 2).assertStderr(t, "install takes one argument, gopls")
	runReslint(t, dir, "install", "golangci-lint", "-force").assertFindings(t, 2).assertStderr(t, "install takes one argument, gopls")
	runReslint(t, dir, "-force").assertFindings(t, 2).assertStderr(t, "only install takes -force")
}
