// A rejection at start-up ends the program, so only the method that a handler calls must map it.

package main

import (
	"log"
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/sdks/cb_6/startup/secrets"
)

func main() {
	vault := &secrets.Vault{Client: http.DefaultClient, Breaker: gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "vault"})}
	if _, err := vault.LoadCertificate(); err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("/token", func(http.ResponseWriter, *http.Request) { _, _ = vault.GetToken() })
	log.Fatal(http.ListenAndServe(":8080", nil))
}
