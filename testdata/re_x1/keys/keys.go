// The method and the origin of the key decide whether a request may be repeated.

package keys

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) do(req *http.Request) error {
	resp, err := c.hc.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) send(method, path string) error {
	req, _ := http.NewRequest(method, c.base+path, nil)
	return c.do(req)
}

func (c *Client) Post() error {
	return retry.Do(func() error { return c.send("POST", "/refunds") }) // want "R-RES-RE-X1"
}

func (c *Client) Patch() error {
	return retry.Do(func() error { return c.send(http.MethodPatch, "/refunds/last") }) // want "R-RES-RE-X1"
}

func (c *Client) SafeMethods() error {
	return errors.Join(
		retry.Do(func() error { return c.send(http.MethodGet, "/limits") }),
		retry.Do(func() error { return c.send(http.MethodHead, "/limits") }),
		retry.Do(func() error { return c.send(http.MethodPut, "/limits") }),
		retry.Do(func() error { return c.send(http.MethodDelete, "/limits") }),
	)
}

func (c *Client) UnknownMethod(method string) error {
	return retry.Do(func() error { return c.send(method, "/limits") })
}

func (c *Client) UnknownRequest(req *http.Request) error {
	return retry.Do(func() error { return c.do(req) })
}

func (c *Client) OtherHeader(id string) error {
	return retry.Do(func() error { // want "R-RES-RE-X1"
		req, _ := http.NewRequest(http.MethodPost, c.base, nil)
		req.Header.Set("X-Request-Id", id)
		return c.do(req)
	})
}

const keyHeader = "Idempotency-Key"

func (c *Client) keyed(key string) error {
	req, _ := http.NewRequest(http.MethodPost, c.base, nil)
	req.Header.Set(keyHeader, key)
	return c.do(req)
}

func (c *Client) KeyMadeOnce() error {
	key := uuid.NewString()
	return retry.Do(func() error { return c.keyed(key) })
}

func (c *Client) KeyFromInputs(order string, line int) error {
	return retry.Do(func() error { return c.keyed(fmt.Sprintf("%s/%d", order, line)) })
}

func (c *Client) KeyFromNameBasedUUID(order string) error {
	return retry.Do(func() error { return c.keyed(uuid.NewSHA1(uuid.NameSpaceOID, []byte(order)).String()) })
}

func (c *Client) KeyEachAttempt() error {
	return retry.Do(func() error { return c.keyed(uuid.New().String()) }) // want "R-RES-RE-X1"
}

func stamp(order string) string { return order + strconv.FormatInt(time.Now().UnixNano(), 36) }

func (c *Client) KeyFromClock(order string) error {
	return retry.Do(func() error { return c.keyed(stamp(order)) }) // want "R-RES-RE-X1"
}

func (c *Client) KeyEachTurn(attempts int) (err error) {
	for range attempts { // want "R-RES-RE-X1"
		key := uuid.NewString()
		if err = c.keyed(key); err == nil {
			break
		}
	}
	return err
}

func (c *Client) KeyBeforeLoop(attempts int) (err error) {
	key := uuid.NewString()
	for range attempts {
		if err = c.keyed(key); err == nil {
			break
		}
	}
	return err
}

func (c *Client) KeyPerItem(orders []string) {
	for range orders {
		key := uuid.NewString()
		_ = retry.Do(func() error { return c.keyed(key) })
	}
}

func (c *Client) RequestKeyedOnce() error {
	req, _ := http.NewRequest(http.MethodPost, c.base, nil)
	req.Header.Add("x-idempotency-key", uuid.NewString())
	return retry.Do(func() error { return c.do(req) })
}

func (c *Client) HeaderLiteral(key string) error {
	return retry.Do(func() error {
		req, _ := http.NewRequest(http.MethodPost, c.base, nil)
		req.Header = http.Header{"X-Idempotency-Key": {key}}
		return c.do(req)
	})
}

func sign(req *http.Request, key string) { req.Header.Set(keyHeader, key) }

func (c *Client) KeySetByHelper(key string) error {
	return retry.Do(func() error {
		req, _ := http.NewRequest(http.MethodPost, c.base, nil)
		sign(req, key)
		return c.do(req)
	})
}

type transfer struct {
	Cents          int    `json:"cents"`
	IdempotencyKey string `json:"idempotency_key"`
}

func (c *Client) KeyInBody(cents int) error {
	body, err := json.Marshal(transfer{Cents: cents, IdempotencyKey: uuid.NewString()})
	if err != nil {
		return err
	}
	return retry.Do(func() error {
		req, _ := http.NewRequest(http.MethodPost, c.base, bytes.NewReader(body))
		return c.do(req)
	})
}

//reslint:idempotent
func (c *Client) quote() error { return c.send(http.MethodPost, "/quotes") }

func (c *Client) Declared() error { return retry.Do(c.quote) }

// DeclaredWithRetry only searches.
//
//reslint:idempotent
func (c *Client) DeclaredWithRetry() error {
	return retry.Do(func() error {
		req, _ := http.NewRequest(http.MethodPost, c.base+"/search", nil)
		return c.do(req)
	})
}

func (c *Client) PostOutsideRetry() error {
	if err := retry.Do(func() error { return c.send(http.MethodGet, "/limits") }); err != nil {
		return err
	}
	return c.send(http.MethodPost, "/refunds")
}
