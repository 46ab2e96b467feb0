package upload

import (
	"bytes"
	"io"
	"net/http"
)

const url = "https://files.example/upload"

func PassSameReader(body io.Reader, retriesLeft int) error {
	if _, err := http.Post(url, "text/plain", body); err == nil || retriesLeft == 0 {
		return err
	}
	return PassSameReader(body, retriesLeft-1) // want "R-RES-GO-3"
}

func PassNewReader(body io.Reader, content []byte, retriesLeft int) error {
	if _, err := http.Post(url, "text/plain", body); err == nil || retriesLeft == 0 {
		return err
	}
	return PassNewReader(bytes.NewReader(content), content, retriesLeft-1)
}

func CreateReader(content []byte, retriesLeft int) error {
	if _, err := http.Post(url, "text/plain", bytes.NewReader(content)); err == nil || retriesLeft == 0 {
		return err
	}
	return CreateReader(content, retriesLeft-1)
}
