package loopback

import (
	"fmt"
	"net/http"
)

const agent = "localhost:4040"

func Tunnels() (*http.Response, error) {
	return http.Get(fmt.Sprintf("http://%s/api/tunnels", agent)) // Constant loopback
}
