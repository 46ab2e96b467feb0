// A failure that is read from the body counts. A body that is only decoded shows none.

package chat

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type reply struct {
	OK     bool
	Reason string
}

func (r *reply) toError() error {
	if r.OK {
		return nil
	}
	return errors.New(r.Reason)
}

type Chat struct {
	client  *http.Client
	breaker *gobreaker.CircuitBreaker[reply]
}

func (c *Chat) get(url string, target *reply) error {
	resp, err := c.client.Get(url)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(target)
}

func (c *Chat) TestField(url string) (reply, error) {
	return c.breaker.Execute(func() (reply, error) {
		var decoded reply
		if err := c.get(url, &decoded); err != nil {
			return reply{}, err
		}
		if !decoded.OK || decoded.Reason != "" {
			return reply{}, errors.New(decoded.Reason)
		}
		return decoded, nil
	})
}

func (c *Chat) TestInMethod(url string) (reply, error) {
	return c.breaker.Execute(func() (reply, error) {
		var decoded reply
		if err := c.get(url, &decoded); err != nil {
			return reply{}, err
		}
		return decoded, decoded.toError()
	})
}

func (c *Chat) OnlyDecode(url string) (reply, error) {
	return c.breaker.Execute(func() (reply, error) { // want "R-RES-GO-5"
		var decoded reply
		err := c.get(url, &decoded)
		return decoded, err
	})
}
