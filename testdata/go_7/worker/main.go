// A breaker that no request reaches.

package main

import (
	"errors"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/sony/gobreaker/v2"
)

func main() {
	cb := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "feed"})
	for range time.Tick(time.Minute) {
		_, err := cb.Execute(func() (int, error) {
			resp, err := http.Head(os.Getenv("FEED_URL"))
			if err != nil {
				return 0, err
			}
			if resp.StatusCode != http.StatusOK {
				return 0, errors.New(resp.Status)
			}
			return resp.StatusCode, nil
		})
		slog.Info("polled", "err", err)
	}
}
