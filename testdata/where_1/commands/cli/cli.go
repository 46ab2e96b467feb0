// A command-line command runs once.

package cli

import (
	"net/http"

	"github.com/spf13/cobra"
)

func NewFetchCommand() *cobra.Command {
	return &cobra.Command{Use: "fetch URL", RunE: func(_ *cobra.Command, args []string) error { return fetch(args[0]) }}
}

func fetch(u string) error {
	resp, err := http.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
