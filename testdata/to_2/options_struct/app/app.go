package app

import (
	"time"

	"example.com/fixtures/to_2/options_struct/web"
)

var Fixed = web.New(web.WithLimit(3 * time.Second)) // want "R-RES-TO-2"

var Unset = web.New()
