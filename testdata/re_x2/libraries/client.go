// Calls that treat statuses in different ways, for the retries in this package to repeat.

package libraries

import (
	"errors"
	"net/http"
	"time"
)

type Client struct {
	base     string
	hc       *http.Client
	attempts int
	wait     time.Duration
}

type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

// strict turns every status but 200 into an error.
func (c *Client) strict() error {
	resp, err := c.hc.Get(c.base)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return &StatusError{Code: resp.StatusCode}
	}
	return nil
}

func transient(err error) bool {
	var se *StatusError
	return !errors.As(err, &se) || se.Code >= http.StatusInternalServerError
}
