package partner

import (
	"errors"
	"net/http"
	"time"
)

type Transport struct { // want "R-RES-CB-X2"
	next     http.RoundTripper
	now      func() time.Time
	state    string
	bad      int
	openedAt time.Time
}

func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if t.state == "open" {
		if t.now().Sub(t.openedAt) < time.Minute {
			return nil, errors.New("open")
		}
		t.state = "half"
	}
	resp, err := t.next.RoundTrip(r)
	if err != nil || resp.StatusCode >= 500 {
		t.bad += 1
		if t.bad > 3 {
			t.state, t.openedAt = "open", t.now()
		}
	} else {
		t.state, t.bad = "closed", 0
	}
	return resp, err
}
