package app

import gen "example.com/fixtures/oas_x3/nameless_generator"

type Runs interface {
	Latest() (gen.Run, error) // want "R-RES-OAS-X3"
}
