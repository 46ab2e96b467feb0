package parsechecked

import (
	"example.com/fixtures/cfg_1/second_format/dur"
	"fmt"
	"net/http"
	"os"
)

func New() (*http.Client, error) {
	d, err := dur.Parse(os.Getenv("TIMEOUT")) // Every bad text ends in an error
	if err != nil {
		return nil, fmt.Errorf("bad timeout")
	}
	return &http.Client{Timeout: d}, nil
}
