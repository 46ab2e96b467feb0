// resty's own condition retries every status above 399.
package restycondition

import (
	"github.com/go-resty/resty/v2"
)

var client = resty.New().SetRetryCount(2).AddRetryAfterErrorCondition()

func Get(url string) (*resty.Response, error) {
	return client.R().Get(url) // want `repeats 4xx`
}
