package restyrebody

import (
	"github.com/avast/retry-go/v4"
	"github.com/go-resty/resty/v2"
)

type Note struct{ Text string }

// resty encodes a struct or string body afresh on each Execute.
func Save(c *resty.Client, n *Note) error {
	return send(c.R().SetBody(n), resty.MethodPost, "/notes")
}

func send(req *resty.Request, method, url string) error {
	return retry.Do(func() error {
		_, err := req.Execute(method, url)
		return err
	})
}
