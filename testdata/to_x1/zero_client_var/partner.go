package partner

import (
	"net/http"
)

var client http.Client

func Touch(u string) error {
	resp, err := client.Get(u) // want "R-RES-TO-X1"
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
