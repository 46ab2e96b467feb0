package partner

import (
	"example.com/fixtures/to_x2/constructor_arguments/httpx"
	"time"
)

var bad = httpx.New(10*time.Second, 2*time.Second) // want "R-RES-TO-X2"
var good = httpx.New(time.Second, 2*time.Second)
