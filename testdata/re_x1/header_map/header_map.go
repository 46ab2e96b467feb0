package headersparam

import (
	"net/http"
	"time"
)

func send(c *http.Client, method, url string, headers map[string]string) error {
	req, _ := http.NewRequest(method, url, nil)
	for k, v := range headers {
		req.Header.Set(k, v)
	}
	_, err := c.Do(req)
	return err
}

func SendWithRetries(c *http.Client, method, url string, headers map[string]string, n int, wait time.Duration) (err error) {
	for i := 0; i < n; i++ {
		if err = send(c, method, url, headers); err == nil {
			return nil
		}
		time.Sleep(wait << i)
	}
	return err
}

func Pay(c *http.Client, url, slot string, n int, wait time.Duration) {
	headers := map[string]string{"X-Slot": slot}
	go func() {
		_ = SendWithRetries(c, http.MethodPost, url, headers, n, wait) // want "R-RES-RE-X1"
	}()
}
