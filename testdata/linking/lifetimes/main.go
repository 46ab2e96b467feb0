// Start-up code needs no breaker, and a job does. The job has no deadline.
package main

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/linking/port"
)

type Registry struct{ client *http.Client }

func (a *Registry) Notify(ctx context.Context, _ string) error {
	_, err := a.client.Do(port.NewRequest(ctx, http.MethodPost, "https://registry.example.com")) // expect: exempt
	return err
}

type Heartbeat struct{ client *http.Client }

func (a *Heartbeat) Notify(ctx context.Context, _ string) error {
	_, err := a.client.Do(port.NewRequest(ctx, http.MethodPost, "https://heartbeat.example.com")) // expect: TO-X1 WHERE-1
	return err
}

func runEveryMinute(ctx context.Context, notifier port.Notifier) {
	for range time.Tick(time.Minute) {
		_ = notifier.Notify(ctx, "")
		waitForExport(&http.Client{Timeout: time.Second})
	}
}

// waitForExport polls, which blocks no request in a job.
func waitForExport(client *http.Client) {
	for {
		response, err := client.Get("https://exports.example.com") // expect: WHERE-1
		if err != nil || response.StatusCode != http.StatusAccepted {
			return
		}
		time.Sleep(time.Minute)
	}
}

func main() {
	var registry port.Notifier = &Registry{&http.Client{Timeout: time.Second}}
	_ = registry.Notify(context.Background(), "")
	runEveryMinute(context.Background(), &Heartbeat{&http.Client{}})
}
