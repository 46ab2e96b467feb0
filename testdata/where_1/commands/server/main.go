// A main package that serves owes protection.

package main

import (
	"io"
	"log"
	"net/http"
	"os"
)

func main() {
	http.HandleFunc("/weather", func(w http.ResponseWriter, r *http.Request) {
		resp, err := http.Get("https://weather.example.com/today") // want "R-RES-WHERE-1"
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer resp.Body.Close()
		_, _ = io.Copy(w, resp.Body)
	})
	log.Fatal(http.ListenAndServe(os.Getenv("ADDR"), nil))
}
