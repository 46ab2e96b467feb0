package addr

import (
	"fmt"
	"net/http"
	"strings"
)

func Self(listen string) (*http.Client, string) {
	if strings.HasPrefix(listen, "unix:") {
		return &http.Client{}, "http://unix"
	}
	return &http.Client{}, fmt.Sprintf("http://127.0.0.1:%s", listen)
}
