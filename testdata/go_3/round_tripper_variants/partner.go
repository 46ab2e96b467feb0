package partner

import (
	"bytes"
	"io"
	"net/http"
)

type Buffers struct{ next http.RoundTripper }

func (t Buffers) RoundTrip(r *http.Request) (resp *http.Response, err error) {
	var b []byte
	if r.Body != nil {
		b, _ = io.ReadAll(r.Body)
	}
	for range 3 {
		r.Body = io.NopCloser(bytes.NewReader(b))
		if resp, err = t.next.RoundTrip(r); err == nil {
			break
		}
	}
	return
}

type Once struct{ next http.RoundTripper }

func (t Once) RoundTrip(r *http.Request) (resp *http.Response, err error) {
	b, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(b))
	for range 3 { // want "R-RES-GO-3"
		if resp, err = t.next.RoundTrip(r); err == nil {
			break
		}
	}
	return
}
