package crashloopwork

import (
	"net/http"

	"example.com/fixtures/go_5/unknown_executor_in_loop/again"
)

func Run(url string, g again.Group) {
	again.Forever(func() { http.Get(url) }, g)
}
