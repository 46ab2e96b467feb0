// A library's interface runs the program until it is stopped, and calls the function that a callback returns.
package main

import (
	"context"
	"net/http"

	"example.com/fixtures/linking/port"
)

type Manager interface {
	Register(newJob func() func())
	Start(ctx context.Context) error
}

// manager comes from a plugin.
var manager Manager

type Cluster struct{}

func (a *Cluster) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://cluster.example.com")) // expect: protected
	return err
}

type Backup struct{}

func (a *Backup) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://backup.example.com")) // expect: TO-X1 WHERE-1
	return err
}

func main() {
	for _, notifier := range []port.Notifier{port.Protect(&Cluster{}), &Backup{}} {
		manager.Register(func() func() {
			return func() { _ = notifier.Notify(context.Background(), "") }
		})
	}
	_ = manager.Start(context.Background())
}
