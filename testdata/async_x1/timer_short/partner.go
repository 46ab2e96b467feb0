package partner

import (
	"context"
	"encoding/json"
	"net/http"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) State(ctx context.Context) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return "", err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var out struct{ State string }
	err = json.NewDecoder(resp.Body).Decode(&out)
	return out.State, err
}

func (c *Client) Handle(w http.ResponseWriter, r *http.Request) {
	limit := time.NewTimer(800 * time.Millisecond)
	defer limit.Stop()
	for {
		if s, _ := c.State(r.Context()); s == "done" {
			return
		}
		select {
		case <-limit.C:
			return
		case <-time.After(50 * time.Millisecond):
		}
	}
}
