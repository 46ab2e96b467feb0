// resty v2 replays a reader only if it buffers it for the content length.
package restyreader

import (
	"strings"

	"github.com/go-resty/resty/v2"
)

var client = resty.New().SetRetryCount(2)

func Reader(url, text string) (*resty.Response, error) {
	return client.R().SetBody(strings.NewReader(text)).Put(url) // want `share one request body`
}

func Buffered(url, text string) (*resty.Response, error) {
	return client.R().SetContentLength(true).SetBody(strings.NewReader(text)).Put(url)
}

func Text(url, text string) (*resty.Response, error) { return client.R().SetBody(text).Put(url) }
