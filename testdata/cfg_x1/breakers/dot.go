// A package variable, made through a dot import.

package billing

import . "github.com/sony/gobreaker"

var Shared = NewCircuitBreaker(Settings{Name: "billing", MaxRequests: 2}) // want "R-RES-CFG-X1"
