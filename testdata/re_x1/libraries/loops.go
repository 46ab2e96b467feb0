// Loops that repeat a POST after its failure, and loops that post different things.

package libraries

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
)

func (c *Client) Counted() (err error) {
	for range c.attempts { // want "R-RES-RE-X1"
		if err = c.post(); err == nil {
			return nil
		}
		time.Sleep(c.wait)
	}
	return err
}

func (c *Client) Continues(ctx context.Context) error {
	for ctx.Err() == nil { // want "R-RES-RE-X1"
		resp, err := c.hc.Post(c.base, "", nil)
		if err != nil {
			continue
		}
		return resp.Body.Close()
	}
	return ctx.Err()
}

func (c *Client) OnServerError() error {
	for attempt := 0; attempt < c.attempts; attempt++ { // want "R-RES-RE-X1"
		resp, err := c.hc.Post(c.base, "", nil)
		if err != nil {
			return err
		}
		_ = resp.Body.Close()
		if resp.StatusCode < http.StatusInternalServerError {
			return nil
		}
	}
	return errors.New("still failing")
}

func (c *Client) Batch(events []string) {
	for _, event := range events {
		if err := drain(c.hc.Post(c.base, "text/plain", strings.NewReader(event))); err != nil {
			slog.Warn("event lost", "err", err)
			continue
		}
		slog.Debug("event sent")
	}
}

func (c *Client) Heartbeat(ctx context.Context) {
	tick := time.NewTicker(c.wait)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if err := c.post(); err != nil {
				slog.Warn("heartbeat lost", "err", err)
			}
		}
	}
}

func (c *Client) Pages() error {
	for cursor := "start"; cursor != ""; {
		resp, err := c.hc.PostForm(c.base+"/search", url.Values{"cursor": {cursor}})
		if err != nil {
			return err
		}
		cursor = resp.Header.Get("Next-Cursor")
		_ = resp.Body.Close()
	}
	return nil
}
