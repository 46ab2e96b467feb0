// The finding is where local work is handed to the wrapper.

package report

import (
	"github.com/eapache/go-resiliency/breaker"

	"example.com/fixtures/where_x1/wrappers/guard"
	"example.com/fixtures/where_x1/wrappers/postgres"
	"example.com/fixtures/where_x1/wrappers/storage"
)

func Orders(cb *breaker.Breaker, orders postgres.Orders) (int, error) {
	return guard.Get(cb, orders.Count) // want "R-RES-WHERE-X1"
}

func Files(cb *breaker.Breaker, files storage.Remote) (int, error) { return guard.Get(cb, files.Count) }
