// An adapter whose verbs are chosen one call above the request.

package crm

import "net/http"

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Call(method, path string) (int, error) {
	req, _ := http.NewRequest(method, c.base+path, nil)
	resp, err := c.hc.Do(req)
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}

func (c *Client) AddLead() (int, error) { return c.Call(http.MethodPost, "/leads") }

func (c *Client) CountLeads() (int, error) { return c.Call(http.MethodGet, "/leads") }

//reslint:idempotent
func (c *Client) Search() (int, error) { return c.Call(http.MethodPost, "/search") }
