package continueretry

import (
	"net/http"
	"time"
)

func Exchange(c *http.Client, url string, n int, wait time.Duration) (last error) {
	for i := 0; i <= n; i++ { // want "R-RES-RE-X1"
		time.Sleep(wait << i)
		req, err := http.NewRequest("POST", url, nil)
		if err != nil {
			last = err
			continue
		}
		_, err = c.Do(req)
		if err != nil {
			last = err
			continue
		}
		return nil
	}
	return last
}

func Control(c *http.Client, url string, n int, wait time.Duration) (last error) {
	for i := 0; i <= n; i++ { // want "R-RES-RE-X1"
		time.Sleep(wait << i)
		req, err := http.NewRequest("POST", url, nil)
		if err != nil {
			return err
		}
		_, err = c.Do(req)
		if err != nil {
			last = err
			continue
		}
		return nil
	}
	return last
}
