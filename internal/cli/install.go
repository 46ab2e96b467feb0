package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/reslint/reslint/internal/goplsinstall"
)

func (c *command) runInstall(ctx context.Context) error {
	if !slices.Equal(c.args, []string{"gopls"}) {
		return errors.New("install takes one argument, gopls")
	}
	// Canceling the build, instead of exiting, lets Install remove its temporary directories.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.printError("building gopls with reslint's rules; the first build can take a few minutes")
	result, err := goplsinstall.Install(ctx, c.force, c.stderr)
	if err != nil {
		return err
	}
	if result.KeptPath != "" {
		c.printError(fmt.Sprintf("kept %s, which lacks the rules; -force replaces it", result.KeptPath))
	}
	c.printError("installed " + result.Path + "; run this command again after you upgrade reslint")
	_, err = io.WriteString(c.stdout, goplsinstall.FormatEditorSettings(result.Path))
	return err
}
