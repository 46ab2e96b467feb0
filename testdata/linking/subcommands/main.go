// Only the subcommand that serves needs protection.
package main

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"example.com/fixtures/linking/port"
)

type Once struct{ client *http.Client }

func (a *Once) Notify(ctx context.Context, _ string) error {
	_, err := a.client.Do(port.NewRequest(ctx, http.MethodPost, "https://once.example.com")) // expect: exempt
	return err
}

type Served struct{}

func (a *Served) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://served.example.com")) // expect: WHERE-1
	return err
}

func newSendCommand(notifier port.Notifier) *cobra.Command {
	return &cobra.Command{Use: "send", RunE: func(command *cobra.Command, args []string) error { return notifier.Notify(command.Context(), args[0]) }}
}

func newServeCommand(notifier port.Notifier) *cobra.Command {
	return &cobra.Command{Use: "serve", RunE: func(*cobra.Command, []string) error { return http.ListenAndServe(":8080", port.NewHandler(notifier)) }}
}

func main() {
	root := &cobra.Command{}
	root.AddCommand(newSendCommand(&Once{&http.Client{Timeout: time.Second}}), newServeCommand(&Served{}))
	_ = root.Execute()
}
