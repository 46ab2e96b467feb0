package guard_test

import (
	"example.com/fixtures/cb_x3/factories/guard"
	"example.com/fixtures/cb_x3/factories/quotes"
)

var _, _ = guard.ForNumbers, quotes.Rate
