// A deadline of inbound requests is no client's timeout.
package inbounddeadlines

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"
)

func Wrap(next http.Handler) http.Handler {
	return middleware.Timeout(time.Minute)(http.TimeoutHandler(next, time.Minute, "timeout"))
}
