package main

import (
	"log"
	"net/http"
	"os"

	"example.com/wired/bank"
	"example.com/wired/checkout"
	"example.com/wired/retrying"
)

func main() {
	adapter := &bank.Adapter{Client: &http.Client{Timeout: 5e9}, URL: os.Getenv("BANK_URL")}
	payments := &retrying.Payments{Next: adapter}
	log.Fatal(http.ListenAndServe(os.Getenv("ADDRESS"), &checkout.Handler{Payments: payments}))
}
