// A loop that tests the last answer first and calls again at its end is a retry, not a poll.

package retryatend

import (
	"net/http"
	"time"
)

func Serve(w http.ResponseWriter, r *http.Request) {
	resp, err := http.Get("https://rates.example")
	for range 3 {
		if err == nil && resp != nil && resp.StatusCode != http.StatusServiceUnavailable {
			break
		}
		time.Sleep(5 * time.Second)
		resp, err = http.Get("https://rates.example")
	}
}
