package untilnotaccepted

import (
	"net/http"
	"time"
)

func Download(w http.ResponseWriter, r *http.Request) {
	for { // want "R-RES-ASYNC-X1"
		resp, err := http.Head("https://exports.example/" + r.PathValue("id"))
		if err != nil || resp.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(time.Second)
	}
}
