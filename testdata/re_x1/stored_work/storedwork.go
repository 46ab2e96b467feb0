package storedwork

import (
	"net/http"

	"example.com/fixtures/re_x1/stored_work/retrier"
)

func Send(c *http.Client, url string, attempts uint) error {
	return retrier.New(func() error {
		_, err := c.Post(url, "text/plain", nil)
		return err
	}, attempts).Run() // want "R-RES-RE-X1"
}
