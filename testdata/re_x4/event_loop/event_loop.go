package relayloop

import (
	"errors"
	"net/http"
	"time"
)

func fetch(c *http.Client, url string, n int, wait time.Duration) ([]string, error) {
	for i := 0; ; i++ {
		resp, err := c.Get(url)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode != http.StatusOK {
			if i < n {
				time.Sleep(wait << i)
				continue
			}
			return nil, errors.New(resp.Status)
		}
		return resp.Header["Segments"], nil
	}
}

// Relay goes round after success too: it is an event loop.
func Relay(c *http.Client, url, source string, n int, pause time.Duration, play func([]string) bool) error {
	progress := time.Now()
	var list []string
	for {
		if play(list) {
			progress = time.Now()
		}
		next, err := fetch(c, url, n, pause)
		if err != nil {
			if next, err := fetch(c, source, n, pause); err == nil {
				list = next
				continue
			}
			if time.Since(progress) > 12*time.Second {
				return err
			}
			time.Sleep(pause)
			continue
		}
		list = next
	}
}
