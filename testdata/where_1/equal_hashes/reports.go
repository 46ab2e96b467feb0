// Each pair of addresses has one length and one long suffix, and so one hash. Only a pair of loopback addresses is exempt.

package reports

import "net/http"

const path = "/reporting/v1/quarterly/statements/consolidated/latest"

func FetchMixed(client *http.Client, isLocal bool) (*http.Response, error) {
	address := "http://reports.example" + path
	if isLocal {
		address = "http://127.0.0.1:18080" + path
	}
	return client.Get(address) // want "R-RES-WHERE-1"
}

func FetchLocal(client *http.Client, isReplica bool) (*http.Response, error) {
	address := "http://127.0.0.1:18080" + path
	if isReplica {
		address = "http://127.0.0.1:18081" + path
	}
	return client.Get(address)
}
