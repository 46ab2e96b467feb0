// gobreaker v2 breakers that last for one call.

package libraries

import "github.com/sony/gobreaker/v2"

func (c *Client) Execute(st gobreaker.Settings) error {
	cb := gobreaker.NewCircuitBreaker[struct{}](st) // want "R-RES-CB-X3"
	_, err := cb.Execute(func() (struct{}, error) { return struct{}{}, c.refresh() })
	return err
}

func (c *Client) Chained(st gobreaker.Settings) (any, error) {
	return gobreaker.NewCircuitBreaker[any](st).Execute(func() (any, error) { return nil, c.refresh() }) // want "R-RES-CB-X3"
}

func (c *Client) TwoStep(st gobreaker.Settings) error {
	cb := gobreaker.NewTwoStepCircuitBreaker[any](st) // want "R-RES-CB-X3"
	done, err := cb.Allow()
	if err != nil {
		return err
	}
	err = c.refresh()
	done(err)
	return err
}
