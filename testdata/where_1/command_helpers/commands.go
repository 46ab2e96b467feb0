// A package of commands that serves nothing is one-shot, its helpers included.

package commandhelpers

import (
	"net/http"

	"github.com/spf13/cobra"
)

func Version(url string) error {
	_, err := http.Get(url + "/version")
	return err
}

func run(_ *cobra.Command, args []string) error { return Version(args[0]) }

var Command = &cobra.Command{Use: "version", RunE: run}
