package backend

import (
	"fmt"
	"io"
	"net/http"
	"strings"
)

// respondOverloaded returns status 503, with a body that prints when it is closed.
func respondOverloaded() *http.Response {
	return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: reportingBody{strings.NewReader("overloaded")}}
}

type reportingBody struct{ io.Reader }

func (reportingBody) Close() error {
	fmt.Println("closed")
	return nil
}
