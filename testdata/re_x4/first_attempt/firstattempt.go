package firstattempt

import (
	"github.com/hashicorp/go-retryablehttp"
	"net/http"
	"time"
)

func Get(target string) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax = 2
	resp, err := client.Get(target)
	for i := 0; i < 3; i++ { // want "12 requests"
		if err == nil {
			break
		}
		time.Sleep(time.Second)
		resp, err = client.Get(target)
	}
	return resp, err
}
