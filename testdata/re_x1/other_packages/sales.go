// The retry and the POST each come from another package.

package sales

import (
	"net/http"

	"example.com/fixtures/re_x1/other_packages/again"
	"example.com/fixtures/re_x1/other_packages/crm"
)

func Add(c *crm.Client, attempts int) (int, error) {
	return again.Value(attempts, c.AddLead) // want "R-RES-RE-X1"
}

func Merge(c *crm.Client, attempts int) error {
	return again.Do(attempts, func() error { // want "R-RES-RE-X1"
		_, err := c.Call(http.MethodPatch, "/leads")
		return err
	})
}

func Count(c *crm.Client, attempts int) (int, error) { return again.Value(attempts, c.CountLeads) }

func Search(c *crm.Client, attempts int) (int, error) { return again.Value(attempts, c.Search) }
