package restyreader

import (
	"strings"

	"github.com/avast/retry-go/v4"
	"github.com/go-resty/resty/v2"
)

func Save(client *resty.Client, note string) error {
	body := strings.NewReader(note)
	return retry.Do(func() error { _, err := client.R().SetBody(body).Put("/notes"); return err }) // want "R-RES-GO-3"
}
