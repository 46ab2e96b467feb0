// What main makes lasts as long as the process.

package main

import (
	"fmt"
	"log"
	"net/http"
	"os"

	"example.com/fixtures/cb_x3/factories/tax"
)

func main() {
	client, err := tax.Open(os.Getenv("TAX_URL"), http.DefaultClient)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(client.Rate(os.Getenv("REGION")))
}
